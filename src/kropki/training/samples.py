"""From a game to what the network should learn of its positions."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.maps import OWNS, SCORES, Floats
from kropki.engine.board.state import Board
from kropki.engine.eval.planes import Scan
from kropki.engine.eval.shape import PERILS

Examples: TypeAlias = NDArray[Any]

OWN_SAY, ADVISERS_SAY = 0.05, 0.03
"""A target is a fading mean of the estimates at later moves, each of which has this say in it.
The game's end alone would be too noisy a lesson, and the next estimate too short a one."""
NO_CANDIDATE = -1


def example_kind(side: int) -> np.dtype[Any]:
    """Pairs and margins are the mover's first."""
    sheet = (side, side)
    return np.dtype(
        [
            ("planes", np.int64, sheet),
            ("perils", np.uint8, (*sheet, PERILS)),
            ("string", np.uint16, sheet),  # A number for each loose string, and otherwise 0.
            ("policy", np.float16, sheet),  # The chance of each candidate, or NO_CANDIDATE.
            ("owners", np.float16, (*sheet, 2)),
            ("points_now", np.float16, (*sheet, 2)),
            ("points", np.float16, (*sheet, 2)),
            ("margin", np.float32),  # Less the present lead.
            ("final_margin", np.float32),
        ]
    )


class Sight(NamedTuple):
    """A position that is to become an example. Arrays are by cell."""

    turn: int
    planes: NDArray[np.int64]
    perils: NDArray[np.uint8]
    string: NDArray[np.uint16]
    policy: Floats
    present: Floats


def sight_of(board: Board, scan: Scan, present: Floats) -> Sight:
    """`scan` and `present` are of `board`. The caller fills in the chances of the policy."""
    size, loose = board.cells, scan.loose[: scan.loose_count]
    string = np.zeros(size, np.uint16)
    string[loose] = scan.string[loose]
    is_open = (board.control[:size] | board.house[:size]) == 0
    policy = np.where(is_open, np.float32(0), np.float32(NO_CANDIDATE))
    perils = scan.perils[:size].astype("<u4")[:, None].view(np.uint8)
    return Sight(board.turn - 1, scan.planes[:size].copy(), perils, string, policy, present)


class Estimate(NamedTuple):
    """Of a game's end."""

    margin: float
    """The first player's."""
    map: Floats

    def towards(self, other: "Estimate", share: float) -> "Estimate":
        margin = self.margin + share * (other.margin - self.margin)
        return Estimate(margin, self.map + share * (other.map - self.map))


class Step(NamedTuple):
    """What was thought at one move."""

    own: Estimate | None
    """The network's, whose owners go unread."""
    advised: Estimate | None
    """The classic engine's."""
    sight: Sight | None


def examples_of(steps: list[Step], end: Floats, side: int) -> Examples:
    """`end` is the map of the game's last position."""

    def sheet(cells: Any) -> Any:
        return cells.reshape(side + 2, side + 2, *cells.shape[1:])[1:-1, 1:-1]

    rows, unadvised = [], 0
    target = owners = Estimate(lead_on(end), end)
    for own, advised, sight in reversed(steps):
        unadvised += 1
        if own:
            target = target.towards(own, OWN_SAY)
        if advised:
            say, unadvised = 1 - (1 - ADVISERS_SAY) ** unadvised, 0
            target, owners = target.towards(advised, say), owners.towards(advised, say)
        if sight:
            order, sign = (slice(None, None, -1), -1) if sight.turn else (slice(None), 1)
            pairs = (owners.map[:, OWNS], sight.present[:, SCORES], target.map[:, SCORES])
            inputs = (sight.planes, sight.perils, sight.string)
            maps = (*inputs, sight.policy, *(pair[:, order] for pair in pairs))
            lead = lead_on(sight.present)
            margins = (sign * (margin - lead) for margin in (target.margin, lead_on(end)))
            rows.append((*map(sheet, maps), *margins))
    return np.array(rows, example_kind(side))


def lead_on(position: Floats) -> float:
    """The first player's, on a map."""
    first, second = position[:, SCORES].sum(0)
    return float(first - second)
