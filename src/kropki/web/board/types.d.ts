/** What the board shows over the position. Each is independent of the others. */
interface Marks {
  /** A dot that the server does not have yet. */
  pending?: { point: Point; player: number };
  /** Moves whose position has yet to come. */
  unconfirmed?: Move[];
  /** The dots of a circuit that is being drawn. */
  trace?: { points: Point[]; player: number };
  /** Circuits that are not drawn: suggestions and pools. */
  outlines?: { circuit: Circuit; player: number; faint?: boolean }[];
  /** Dots that stand to be lost or taken back. */
  crosses?: Point[];
  /** Points to look at, such as a hint. */
  targets?: Point[];
  /** Moves that could follow, numbered. */
  line?: Move[];
  /** The engine's choices. One that is `chosen`, or pointed at, shows its line instead. */
  best?: { choices: BestMove[]; chosen?: BestMove };
  /** Dots that could be enclosed in so many moves. */
  dangers?: { point: Point; moves: number }[];
  /** Dots that are tied to the edge. */
  grounded?: Point[];
  links?: [Point, Point][];
  /** A way out to the edge. */
  escape?: Point[];
  owners?: { owners: (number | null)[][]; certainty: number[][]; final?: boolean };
  annotations?: Annotation[];
  /** A shape that is searched for, and the dots that other games put next in it. */
  selection?: Box;
  continuations?: { point: Point; player: number; letter: string }[];
}

type Box = [left: number, top: number, right: number, bottom: number];

/** A mark on a study. A label has a `text`, and an arrow or a line runs `to` another point. */
type Annotation = [shape: string, point: Point, text: string, to: Point | null];

/** A dot that the engine considers, with its figures from the side of the player on turn. */
interface BestMove {
  point: Point;
  lead: number;
  win: number;
  line: { point: Point; player: number }[];
}
