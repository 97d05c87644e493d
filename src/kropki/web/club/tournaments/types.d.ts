// What docs/tournaments.md describes.

interface TournamentSummary {
  id: string;
  name: string;
  system: "round-robin" | "swiss";
  status: "open" | "live" | "over";
  organiser: { name: string; visitor: string };
  game: {
    width: number;
    height: number;
    rules: string;
    opening: string;
    lines?: string;
    komi?: number;
    extra_turn?: boolean;
    passing?: boolean;
    clock?: TimeControl;
    rated: boolean;
  };
  wait: number;
  created: number;
  round: number;
  planned_rounds: number | null;
  entrants: number;
  takes_entries: boolean;
  /** Only in a list. */
  entered?: boolean;
}

interface TournamentBoard {
  game: string | null;
  players: string[];
  points: number[] | null;
  forfeit: boolean;
  corrected: boolean;
}

type TieBreak = "buchholz" | "sonneborn_berger" | "direct_encounter" | "wins";

interface RoundResult {
  rival: number | null;
  seat: number;
  points: number | null;
}

interface Standing extends Record<TieBreak, number> {
  place: number;
  name: string;
  visitor: string;
  withdrawn: boolean;
  points: number;
  results: (RoundResult | null)[];
}

interface Correction {
  round: number;
  game: string;
  players: string[];
  before: number[] | null;
  after: number[];
  reason: string;
  at: number;
}

interface Tournament extends TournamentSummary {
  version: number;
  rounds: TournamentBoard[][];
  tie_breaks: TieBreak[];
  standings: Standing[];
  corrections: Correction[];
}
