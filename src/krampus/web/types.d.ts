// The shapes of what the server sends, and of a game's board. For the type checker only.

type Phrase = { key: string; args?: Record<string, unknown> };
type Child = Node | string | number | false | null | undefined | Child[];
type Speed = "slow" | "normal" | "fast" | "instant";

type Seat = { name: string; piece: string; bot: string | null; open?: boolean; lent?: boolean; away?: boolean };
type Outcome = { winners: number[]; reason: string; text: Phrase };
type Tokens = { id: string; host_token: string | null; tokens: (string | null)[]; spare?: (string | null)[] };
type Tab = { seats: number[]; host: boolean; board: boolean };
type Face = { name: string; art: string; flavour: string; rules: Phrase };
type Check = { sides: number; target: number; support: number; bonus: number };

type Offer = {
  id: string;
  kind: string;
  text: Phrase;
  odds?: { need: number; percent: number; text: Phrase };
  warning?: Phrase;
  item?: string;
  friend?: number;
  space?: number;
  steps?: number[];
  keep?: boolean[];
  chances?: Phrase[];
  then?: Offer[];
};

type GameEvent = {
  type: string;
  text: Phrase;
  beat: number;
  changes: [(string | number)[], unknown][];
  seat: number;
  friend: number;
  rider: number;
  store: number;
  slot: number;
  space: number;
  spaces: number[];
  card: string;
  monster: string;
  displaced: string | null;
  check: Check;
  face: number;
  faces: number[];
  success: boolean;
  kind: string;
  kept: string;
  route: number[];
  scored: boolean;
};

type Summary = {
  id: string;
  game: string;
  options: { difficulty?: string; variant?: string; movement?: string; lists?: (string | null)[]; first?: number };
  seats: Seat[];
  started: boolean;
  round: number;
  to_act: number | null;
  outcome: Outcome | null;
  updated: number;
  /** In the list of saved games only. Null for the standard pack. */
  cards?: (PackLabel & { pieces: Record<string, { art: string }> }) | null;
};

/** `pack` is null for the standard one. */
type PackLabel = { pack: Phrase | null; house_rules: Phrase[] };
type CheckedPack = { text: string; warnings: string[]; components: Components };

type Snapshot = Summary & {
  speed: Speed;
  revision: number;
  legal: Offer[];
  prompt: Phrase | null;
  undo: { seat?: number; why?: Phrase };
  can_stop: boolean;
  coach: boolean;
  hints: number[];
  solving: boolean;
  rematch: string | null;
  view: BoardState["view"];
  note?: Phrase;
};

type Update = Snapshot & { events: GameEvent[]; undone?: boolean; components?: Components; version?: string };
type Line = { type: string; text: Phrase; revision?: number };
type LuckRow = { seat: number; key: string; rolls: number; got: number; expected: number; spread: number };
type TableHistory = { revision: number; log: Line[]; luck: LuckRow[] };

type Advice = { id: string; text: Phrase };
type Hint = {
  revision: number;
  seat: number;
  exact: boolean;
  reason: Phrase;
  next: Advice | null;
  options: (Advice & { chance: number; close: boolean })[];
};
type ReplayFrame = {
  step: number;
  round: number;
  to_act: number | null;
  chance: number;
  view: BoardState["view"];
  seat: number | null;
  played: Phrase | null;
  lines: Line[];
};
type TurningPoint = { frame: number; swing: number; cause: "luck" | "mistake"; text: Phrase };
type Mistake = {
  frame: number;
  seat: number;
  round: number;
  loss: number;
  played: Advice;
  better: Advice & { reason: Phrase; next: Advice | null };
};
type Review = {
  exact: boolean;
  cooperative: boolean;
  start: number;
  result: number | null;
  frames: ReplayFrame[];
  turning_points: TurningPoint[];
  mistakes: Mistake[];
  seats: { luck: number; errors: number; mistakes: number; decisions: number }[];
  totals: { luck: number; skill: number; rest: number };
  dice: LuckRow[];
};

/** What shared code reads of a game's components. */
type Components = Partial<PackLabel> & {
  pieces: Record<string, Face>;
  minutes?: Record<string, number>;
  lists?: Record<string, Face>;
  player_counts?: number[];
};
type Address = { link: string; home: string; qr: string[] };
type Invitation = { reach: "local" | "lan" | "public"; links: Address[]; code: string; seconds: number; visited: boolean };
type Presence = { seats: number[]; host: boolean; watchers: number };
type ChatLine = { number: number; seat: number | null; text: string };
type Welcome = { type: "welcome"; seats: number[]; host: boolean; chat: ChatLine[] };
/** What the socket says apart from snapshots. */
type Notice =
  | Welcome
  | ({ type: "presence" } & Presence)
  | ({ type: "hint" } & Hint)
  | { type: "pong"; revision: number }
  | { type: "chat"; line: ChatLine }
  | { type: "point"; seat: number | null; subject: string };

/** A game's entry in games.js. */
type Game = {
  cooperative: boolean;
  /** The name of a drawing. */
  emblem: string;
  /** Its shipped packs but the standard one, each with a drawing. Only a game with this takes a pack. */
  packs?: Record<string, string>;
  seating: {
    /** A message key. */
    heading: string;
    /** Whether a seat may take any piece. Otherwise each piece is a side, and goes with its seat. */
    freePieces?: boolean;
    chooseFirst?: boolean;
    drawList?(components: Components, list: string): Child;
  };
  /** The message keys that sum up a table's options. */
  describe(options: Snapshot["options"]): string[];
  /** The two ends of the win-chance bar, seat 0's first. */
  drawSides(): [Child, Child];
  amendRulebook?(book: HTMLElement, components: Components): Promise<void>;
  loadSetup(): Promise<SetupFormFactory>;
  loadBoard(): Promise<Board>;
};

/** `cards` changes as packs are chosen. `finish` stores the choices, or throws if they are incomplete. */
type SetupFormFactory<C = Components> = {
  create(cards: { components: C; isStandard: boolean }): {
    draw(): Child;
    minutes(): number | undefined;
    finish(): { options: object; seats: object[] };
  };
}["create"];

/** All that a board needs to draw itself. `offers` is empty unless this browser may act now. */
type BoardState<View = { round: number; seat: number }, C = Components> = {
  table: Snapshot;
  view: View;
  components: C;
  offers: Offer[];
  /** Choices made in the page and not yet sent, such as dice picked to keep. Forgotten at each revision. */
  picks: Record<string, string>;
};

type Explanation = { body: Child; offers?: Offer[] };

type Board<State = BoardState> = {
  draw(state: State): { board: Child; players: Child; controls: Child };
  explain(state: State, subject: string): Explanation | null;
  /** Animate an event. `redraw` shows the state after it, and must be called once. */
  perform(event: GameEvent, state: State, redraw: () => void): Promise<void> | void;
  scene(state: State, outcome: Outcome): { art: string; headline: string; recap?: Child };
  /** The prompt while the game itself moves, and no seat does. */
  autoplayPrompt?(state: State): { art: string; text: string } | null;
  /** Selectors for the parts of the board that an action is about. */
  partsOf(state: State, action: string): string[];
  /** A drawing for an action whose part the review does not show. */
  artOf?(state: State, action: string): string | undefined;
  /** Make the picks that lead to a hint's action, as the player would have to. */
  pickFor?(state: State, hint: Hint): void;
  /** Event types, for the line that tells what last happened. */
  events: {
    /** Never told there. */
    dealing: string[];
    /** Told after their cause. */
    consequences?: string[];
    /** Consequences that are told in place of their cause. */
    rewards?: string[];
    /** What a player who looked away should hear first, in this order. */
    highlights: string[];
  };
};

type Transport = {
  send(name: string, fields: Record<string, unknown>, token?: string | null): Promise<any>;
  /** The first update has the table's components, and so has the first after each gap. */
  subscribe(table: string, subscriber: Subscriber): Subscription;
};

type Subscriber = {
  onUpdate(update: Update): void;
  /** Only after `hello`. A welcome always answers the latest one. */
  onNotice?(notice: Notice): void;
  /** Unless it is fatal, the transport tries again. */
  onError(message: string, fatal: boolean): void;
};

type Subscription = {
  /** Say which tokens this tab holds. */
  hello(tokens: string[]): void;
  /** This revision exists, so reconnect unless it arrives soon. */
  expect(revision: number): void;
  /** Make sure that the subscription is alive. */
  check(): void;
  close(): void;
};

/** Where a table's messages come from and its commands go: the server, or a lesson. */
type Connection = {
  readonly tokens: Tokens;
  /** A lesson has none. */
  session?: import("./table/session.js").TableSession;
  connect(listener: (message: Update) => void, onStatus: (error: string | null) => void): void;
  act(seat: number, revision: number, action: string): Promise<{ revision: number }>;
  why(action: string): Promise<Phrase | null>;
  history(): Promise<TableHistory>;
  skip(): void;
};

type Shopper = {
  list_id: string | null;
  needs: number[];
  place: number;
  space: number;
  hp: number;
  virtue: number;
  items: string[];
  resting: string[];
};
type Monster = { id: string; attack: number; defense: number };
type Store = { monsters: (Monster | null)[]; encounter: string | null; weakened: number; lulled: boolean; boosted_by: string[]; entry: number };
type MallView = {
  round: number;
  phase: string;
  seat: number;
  hour: number;
  wards: number;
  entry: number;
  showing: string[];
  krampus_cards: number;
  clock_cards: number;
  shoppers: Shopper[];
  stores: Store[];
};
type MallComponents = PackLabel & {
  stores: (Face & { gift: string; gift_art: string })[];
  pieces: Record<string, Face>;
  lists: Record<string, Face & { gifts: { store: number; wronged: string }[] }>;
  monsters: Record<string, Face & { kind: string; attack: number; defense: number; virtue: number; ranged: boolean }>;
  encounters: Record<string, Face & { monsters: string[] }>;
  items: Record<string, Face & { played: boolean; aimed: boolean }>;
  krampus: Record<string, Face>;
  prowler: string;
  entry_dice: number[];
  player_counts: number[];
  turn_order: number[];
  starting_hour: number;
  full_hp: number;
  item_price: number;
  /** Known only for the standard pack. */
  minutes: Record<string, number>;
};
type MallState = BoardState<MallView, MallComponents>;

type SleighView = {
  players: number[];
  sleigh: number;
  rider: number | null;
  gifts: number[];
  aboard: number;
  scores: number[];
  seat: number;
  round: number;
  rolls: number;
  dice: { face: string | null; kept: boolean; spent: boolean }[];
};
type SleighComponents = {
  rows: number[][];
  paths: number[][];
  poles: number[];
  to_win: number[];
  rolls: number;
  pieces: Record<string, Face>;
  minutes: Record<string, number>;
};
type SleighState = BoardState<SleighView, SleighComponents>;
