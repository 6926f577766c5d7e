/** What the page left out of a text or a collection. It can ask for that range later. */
export interface Gap {
  kind: "gap";
  from: number;
  to: number;
}

/** Evidence that a grade rests on, or the mark by which a logger or client said that it cut. */
export type MarkKind = "evidence" | "cut";

export interface Mark {
  kind: MarkKind;
  quote: string;
}

export interface Run {
  kind: "run";
  from: number;
  text: string;
  mark: MarkKind | null;
}

export interface Entry {
  kind: "entry";
  from: number;
  /** Null in a list. */
  key: string | null;
  value: Shown;
  /** The entry as a whole is evidence, as a blank field can be. */
  marked: boolean;
}

/** The positions of the entries that lead from the top of a value to a place in it. */
export type Path = number[];

export interface ShownText {
  kind: "text";
  path: Path;
  pieces: (Run | Gap)[];
}

export interface ShownCollection {
  kind: "fields" | "list";
  path: Path;
  /** Set for a list of flat records, which reads best as a table. */
  columns: string[] | null;
  pieces: (Entry | Gap)[];
}

/** A bounded picture of a JSON value of any size. It is plain JSON itself: it holds no bigint. */
export type Shown =
  | ShownText
  | ShownCollection
  | { kind: "literal"; text: string }
  | { kind: "binary"; mediaType: string | null; bytes: number };
