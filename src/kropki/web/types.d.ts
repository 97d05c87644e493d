// The forms of what the server sends, and of what the page's parts pass to each other.

type Point = [x: number, y: number];
type Circuit = Point[];

interface Move {
  player?: number;
  action?: string;
  point?: Point;
  circuits?: Circuit[];
}

/** A digit for each point. Players count from 1, and a square goes by its top left corner. */
type Row = [dots: string, held: string, squareOwners: string, squareCorners: string];

interface Position {
  rows: Row[];
  rings: Circuit[];
  moves: Move[];
}

interface Changes {
  rows: [y: number, ...Row][];
  rings: [kept: number, added: Circuit[]];
  moves?: [kept: number, added: Move[]];
}

interface PlayerStats {
  name: string;
  area: number;
  captured: number;
  score: number;
}

interface Summary {
  width: number;
  height: number;
  rules: string;
  over: boolean;
  winners: number[];
  players: PlayerStats[];
  turn: number;
}

interface GameState extends Summary {
  free: number;
  out: number[];
  ending: string | null;
  places: number[] | null;
  /** The dots that grounding has cost. */
  given_up: Point[];
  traits: {
    scoring: "area" | "captures";
    by_hand: boolean;
    grounding: boolean;
    passing: boolean;
    pools: boolean;
  };
}

interface Seat {
  name: string;
  visitor: string | null;
  level: number | null;
}

interface TimeControl {
  kind: "fischer" | "per-move";
  seconds: number;
  increment?: number;
}

interface Listing extends Summary {
  id: string;
  status: "open" | "live" | "over" | "deleted";
  number: number;
  options: { komi?: number };
  clock: TimeControl | null;
  public: boolean;
  rated: boolean;
  seats: Seat[];
  ending: string | null;
  scoring: "area" | "captures";
  updated?: number;
}

interface Offer {
  number: number;
  kind: "finish" | "takeback";
  seat: number;
  agreed: number[];
  keep: number;
  pools: Circuit[];
}

interface TableView extends Listing, GameState {
  host: string;
  time_left: number[] | null;
  ticking: boolean;
  offer: Offer | null;
  declined: { kind: Offer["kind"]; seat: number } | null;
  rematch: string | null;
  kept_for: (string | null)[];
  claim_in: (number | null)[];
  /** The indices of the moves by which a missing player lost. */
  claims: number[];
  under_way: boolean;
  /** The winners, once no dot can change them. */
  decided: number[];
  stood_in: number[];
  ratings: [before: number, after: number][] | null;
}

interface ChatLine {
  seat: number | null;
  name: string;
  text: string;
  /** The speaker has given up that seat since. */
  left?: boolean;
}

interface Profile {
  id: string;
  name: string;
  rating: number | null;
  rated_games: number;
}

interface RefusalBody {
  code: string;
  detail?: string;
  cause?: string;
  point?: Point | null;
  status?: number;
}

/** Shows why something was refused, at a point of the board. */
type Refuse = (error: unknown, point: Point) => void;

interface EngineStatus {
  /** From 0 to 1 while the engine compiles. */
  progress: number | null;
  failed: boolean;
}

interface Frame {
  view: GameState;
  position: Position;
}
