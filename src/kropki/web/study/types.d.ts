// A record, as the study board holds it.

interface Step extends Move {
  comment?: string;
  clock?: number;
  joined?: boolean;
  implied?: boolean;
  sgf?: Record<string, string[]>;
  /** Shown already, but not yet accepted by the referee. Such a step is never sent or saved. */
  pending?: boolean;
}

interface GameRecord {
  width: number;
  height: number;
  rules: string;
  players: { name: string }[];
  comment?: string;
  sgf?: Record<string, string[]>;
  moves: Step[];
  variations?: { line: number; after: number; moves: Step[] }[];
}
