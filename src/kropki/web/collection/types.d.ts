/** The fields of `Search` in app/collection/summary.py. A blank one allows every game. */
export type Search = Record<"player" | "result" | "since" | "until" | "rules" | "sheet", string>;

export interface Collected {
  id: string;
  names: string[];
  /** As much as is known of year-month-day. */
  date: string;
  rules: string;
  sheet: string;
  moves: number;
  winners: number[];
  /** After a search by shape: the step at which the game had it, and where. */
  depth?: number;
  box?: Box;
}

export interface Found {
  /** The games in the whole collection, their sizes, and how many zips they make. */
  total: number;
  sheets: string[];
  parts?: number;
  /** The games found, and one page of them. */
  count: number;
  games: Collected[];
  /** Points count from the shape's top left corner. */
  continuations?: { player: number; point: Point; games: number; won: number; lost: number }[];
}
