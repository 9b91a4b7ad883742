// The page's own types. Those of its host and its games are generated, in transport/protocol.d.ts.

type Child = Node | string | number | false | null | undefined | Child[];

/** A table's tokens, as this browser stores them. `spare` ones were reissued to the owner. */
type Tokens = { id: string; host_token: string | null; tokens: (string | null)[]; spare?: (string | null)[]; request?: SeatRequest };
/** A command that gives a seat's token, kept with its id until it has been answered. */
type SeatRequest = { name: "TakeSeat" | "MoveSeat" | "BorrowSeat"; fields: Api.Fields["TakeSeat"] & { id: string }; token: string | null };
/** Which of them one tab plays with. */
type Tab = { seats: number[]; host: boolean; board: boolean };
/** The page adds who is away, who is holding up the table, and which seats it can take back. */
type Seat = Api.SeatView & { away?: boolean; stalling?: boolean; reclaimable?: boolean };
type Table = Omit<Api.Update, "seats"> & { seats: Seat[] };
/** With the optional fields that shared code knows. */
type Components = Api.Components & { lists?: Record<string, Mall.ListFace>; player_counts?: number[] };

/** A game's entry in games.js. */
type Game = {
  cooperative: boolean;
  /** Whether the installed game can give exact figures for it. */
  solvable?: boolean;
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
    /** What sets a piece apart, if more than its looks. */
    drawKit?(components: Components, piece: string): Child;
  };
  challenges: import("./home/challenge.js").Challenges;
  /** The scene that its cards open with, if they can have their own. */
  opening?(components: Components): { art: string; title: string; text: string } | undefined;
  /** The message keys that sum up a table's options. */
  describe(options: Api.Snapshot["options"]): string[];
  /** The two ends of the win-chance bar, seat 0's first. */
  drawSides(components: Components): [Child, Child];
  loadSetup(): Promise<SetupFormFactory>;
  loadBoard(): Promise<Board>;
};

/** `cards` changes as packs are chosen. `finish` throws if the choices are incomplete. */
type SetupFormFactory<C = any> = (cards: { components: C; isStandard: boolean }) => {
  /** Stored at every change, as `setup.GAME`. */
  choices: unknown;
  draw(): Child;
  /** What the print dialog starts with. */
  printed?(): Pick<Api.Fields["Print"], "players" | "difficulty">;
  minutes(): number | undefined;
  finish(): { options: Api.Snapshot["options"]; seats: Api.NewSeat[] };
};

/** All that a board needs to draw itself. `offers` is empty unless this browser may act now. */
type BoardState<View = { round: number; seat: number }, C = Components, Offer = Api.Offer> = {
  table: Table;
  view: View;
  components: C;
  offers: Offer[];
  /** Choices made in the page and not yet sent, such as dice picked to keep. Forgotten at each revision. */
  picks: Record<string, string>;
  /** A TV shows the board to the room, and a phone beside it is a controller. Any other screen has its own board. */
  screen: "own" | "tv" | "controller";
  /** The seats that people play on this screen. */
  mine: number[];
  /** The event that is being played. */
  event?: Api.PacedEvent;
  /** A review has none. */
  connection?: Connection;
};

type Explanation = { body: Child; offers?: Api.Offer[] };

/** An ending. `text` is told in place of the verdict. `sound` is for a loss. The banner is `art`, unless one is drawn. */
type Scene = { art: string; banner?: HTMLElement; headline: string; text?: string; sound?: string; recap?: Child };

type Board<State = BoardState> = {
  draw(state: State): { board: Child; players: Child; controls: Child };
  /** Staged when the page first shows a table, and skipped like any animation. The board decides whether one is due. */
  opening?(state: State): Promise<unknown> | undefined;
  /** Carry out a `data-command` that the page does not know. */
  command?(state: State, name: string): unknown;
  /** How far the night has gone, from 0 to 1, for the music. */
  tension?(state: State): number;
  explain(state: State, subject: string): Explanation | null;
  /** Animations, by event type. `redraw` shows the state after the event, and must be called once. `before` is the last event. */
  effects: Record<string, ((event: any, redraw: () => void, state: any, before?: Api.PacedEvent) => unknown) | undefined>;
  scene(state: State, outcome: Api.Ending): Scene;
  /** The prompt while the game itself moves, and no seat does. */
  autoplayPrompt?(state: State): { art: string; text: string } | null;
  /** Selectors for the parts of the board that an action is about. */
  partsOf(state: State, action: string): string[];
  /** A drawing for an action whose part the review does not show. */
  artOf?(state: State, action: string): string | undefined;
  /** Make the picks that lead to a hint's action, as the player would have to. */
  pickFor?(state: State, hint: Api.TableHint): void;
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
  /** Start the page. `show` opens the screen that the address names. */
  begin(show: () => Promise<void>): Promise<void>;
  /** Rejects with a `Refusal` or a `NetworkError`. */
  send(name: keyof Api.Fields, fields: Record<string, unknown>, token: string | null | undefined, retries: number): Promise<unknown>;
  /** An own picture, or null if it is not there. Rejects if it might be, but cannot be reached. */
  readPicture(name: string): Promise<Blob | null>;
  /** The first update has the table's components, and so has the first after each gap. */
  subscribe(table: string, subscriber: Subscriber): Subscription;
};

type Subscriber = {
  onUpdate(update: Api.Update): void;
  /** Only after `hello`. A welcome always answers the latest one. */
  onNotice?(notice: Api.Notice): void;
  /** Unless it is fatal, the transport tries again. */
  onError(message: string, fatal: boolean): void;
  /** Whether the table is only in memory, because the browser's storage has failed. */
  onUnsaved?(unsaved: boolean): void;
};

type Subscription = {
  /** Say which tokens this tab holds, and whether it shows the board to the room. */
  hello(tokens: string[], board: boolean): void;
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
  connect(listener: (message: Api.Update) => void, onStatus: (error: string | null) => void): void;
  act(seat: number, revision: number, action: string): Promise<{ revision: number }>;
  why(action: string): Promise<Api.Phrase | null>;
  history(): Promise<Api.History>;
  /** Keep the bots waiting, for up to a minute. 0 lets them go on. */
  hold(seconds: number): void;
  skip(): void;
};

type MallState = BoardState<Mall.View, Mall.Components, Mall.Offer>;
type SleighState = BoardState<Sleigh.View, Sleigh.Components, Sleigh.Offer>;
