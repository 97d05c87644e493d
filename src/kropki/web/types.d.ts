// The types of what the host sends, and of what the page's parts pass to each other.

type Point = [x: number, y: number];
type Circuit = Point[];

interface Move {
  player?: number;
  action?: string;
  point?: Point;
  circuits?: Circuit[];
}

/**
 * A row of the sheet, as strings with a digit for each point: a player from 1, or 0 for none. A
 * square is listed at its top left point, and `squareCorners` is a hex mask of its owned corners.
 */
type Row = [dots: string, held: string, squareOwners: string, squareCorners: string];

interface Position {
  rows: Row[];
  rings: Circuit[];
  moves: Move[];
}

/** From one position to the next. A list keeps its first `kept` items, and gains the others. */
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
  kind: "fischer" | "delay" | "per-move";
  seconds: number;
  increment?: number;
  delay?: number;
}

interface Listing extends Summary {
  id: string;
  status: "open" | "live" | "over" | "deleted";
  number: number;
  options: { komi?: number };
  clock: TimeControl | null;
  public: boolean;
  rated: boolean;
  /** A listing that an earlier release has stored lacks it. */
  tournament?: { id: string; name: string; round: number; wait: number } | null;
  /** For each free seat, the visitor who alone may take it. An earlier release's listing lacks it. */
  kept_for?: (string | null)[];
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
  delay_left: number;
  ticking: boolean;
  offer: Offer | null;
  declined: { kind: Offer["kind"] | "rematch" | "challenge"; seat: number } | null;
  rematch: string | null;
  kept_for: (string | null)[];
  /** For each absent player, the seconds until the others may claim the game. */
  claim_in: (number | null)[];
  /** The indices of the moves by which a missing player lost. */
  claims: number[];
  /** In a tournament, the seconds until the player on turn forfeits the game. */
  forfeit_in: number | null;
  under_way: boolean;
  /** The winners, once no dot can change them. */
  decided: number[];
  /** For each seat, how many moves the computer has made in its player's absence. */
  stood_in: number[];
  ratings: [before: number, after: number][] | null;
  voided: boolean;
}

interface ChatLine {
  /** That of the table's event. */
  number: number;
  seat: number | null;
  name: string;
  text: string;
  visitor?: string | null;
  /** The speaker has given up that seat since. */
  left?: boolean;
}

interface Profile {
  id: string;
  name: string;
  rating: number | null;
  rated_games: number;
  /** Whether they have an account. A bot has one too. */
  member?: boolean;
  bot?: boolean;
  moderator?: boolean;
}

/** An error or a warning from the host. `say` turns it into a sentence. */
interface Message {
  code: string;
  values: Record<string, string | number | Message>;
  text: string;
}

interface RefusalBody {
  code: string;
  detail?: string;
  message?: Message;
  point?: Point | null;
  status?: number;
  limit?: number;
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

/** The web app's host, which runs inside the browser and has no server. */
interface Standalone {
  status: import("./lib/store.js").Store<StandaloneStatus>;
  /** Reload into the version that waits. It resolves false if other tabs of the app are open. */
  applyUpdate(): Promise<boolean>;
  /** Show the browser's offer to install the app. */
  install(): Promise<void>;
  /** The address of a text file with the licences of all that the app bundles. */
  licences: string;
}

interface StandaloneStatus {
  /** The share that has arrived, from 0 to 1. At 1 Python is starting, and at null it answers. */
  loading: number | null;
  /** The host retries a download by itself. After "start" only a reload helps. */
  failure: null | "download" | "start";
  /**
   * Unless it is "ok", games go on in the tab's memory alone. After "full" they are stored once
   * there is room. "newer" means that a later version wrote the stored games.
   */
  storage: "ok" | "denied" | "full" | "newer";
  /** Whether all is stored for use without a network. */
  offline: boolean;
  /** Whether a whole new version is waiting. */
  update: boolean;
  installable: boolean;
}
