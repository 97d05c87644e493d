/**
 * A position from rows of symbols: A and B are dots, a and b are dots that the other player holds,
 * and a comma is an empty point that A holds. `squares` has `[x, y, player, corners]` for each.
 */
export function position(diagram, { squares = [], rings = [], moves = [] } = {}) {
  const lines = diagram.trim().split("\n");
  const rows = lines.map((line, y) => {
    const symbols = line.trim().split(" ");
    const square = (x) => squares.find(([left, top]) => left === x && top === y);
    return [
      symbols.map((symbol) => ({ A: 1, a: 1, B: 2, b: 2 })[symbol] ?? 0),
      symbols.map((symbol) => ({ b: 1, ",": 1, a: 2 })[symbol] ?? 0),
      symbols.map((_, x) => (square(x) ? square(x)[2] + 1 : 0)),
      symbols.map((_, x) => square(x)?.[3].toString(16) ?? 0),
    ].map((digits) => digits.join(""));
  });
  return { rows, rings, moves };
}

/** Points from a text such as "1,0 2,1". */
export const points = (text) => text.split(" ").map((point) => point.split(",").map(Number));
