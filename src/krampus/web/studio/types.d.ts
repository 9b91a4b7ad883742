declare namespace Studio {
  /** A whole pack as a record holds it, or one of its cards. */
  type Data = Record<string, any>;
  /** The way to a value of a pack, such as ["items", 3, "effects", 0]. */
  type Path = (string | number)[];
  type Field = Api.FormField;
  /** A section or "settings", and one of its cards by its key. */
  type Place = { section: string; card?: string };
  type Bench = import("./bench.js").Bench;

  /** What a game with packs adds to the studio, in its folder's studio.js. */
  type Look = {
    emblems: Record<string, string>;
    /** Null if the components lack that card. A faulty field has a stand-in there, which must not pass for its value. */
    drawFace(components: any, section: string, key: string, isFaulty: (field: string) => boolean): HTMLElement | null;
    drawSettings(components: any): Child;
    /** What a field may pick from. */
    options(pack: Data, components: any, source: string): { value: string | number; label: string; art?: string }[];
    /** The section whose cards play only if another brings them, a card that would, and the setting that always does. */
    brought: { section: string; by: string; always: string; make(card: Data): Data };
  };
}
