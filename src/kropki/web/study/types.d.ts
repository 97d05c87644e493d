// A record, as the study board holds it.

/** SGF properties by name, with their values still escaped. */
type Properties = Record<string, string[]>;

interface Step extends Move {
  comment?: string;
  clock?: number;
  joined?: boolean;
  implied?: boolean;
  sgf?: Properties;
  /** Shown already, but not yet accepted by the referee. Such a step is never sent or saved. */
  pending?: boolean;
}

interface GameRecord {
  width: number;
  height: number;
  rules: string;
  options?: object;
  players: { name: string }[];
  setup?: { player: number; point: Point }[];
  first?: number;
  comment?: string;
  sgf?: Properties;
  moves: Step[];
  variations?: { line: number; after: number; moves: Step[] }[];
}
