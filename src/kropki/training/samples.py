"""From a game to training samples: the network's inputs for a position, and its targets."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.maps import OWNS, SCORES, map_of
from kropki.engine.board.state import Board
from kropki.engine.eval.candidates import open_cells
from kropki.engine.eval.planes import Inputs
from kropki.engine.eval.shape import ENCLOSURE_FEATURES, ENCLOSURE_KEY
from kropki.engine.record import Float32s, Int64s, Uint8s, Uint16s

Samples: TypeAlias = NDArray[Any]

NETWORK_WEIGHT, TEACHER_WEIGHT = 0.05, 0.03
"""As in TD(λ), a target is a decaying mean of the estimates at later moves, each with this weight.
The final result alone would be too noisy, and the next estimate alone too short-sighted."""
NO_CANDIDATE = -1


def sample_dtype(side: int) -> np.dtype[Any]:
    """Pairs and margins are from the mover's side."""
    sheet = (side, side)
    return np.dtype(
        [
            ("planes", np.int64, sheet),
            (ENCLOSURE_KEY, np.uint8, (*sheet, ENCLOSURE_FEATURES)),
            ("string", np.uint16, sheet),  # A number for each loose string, and otherwise 0.
            ("policy", np.float16, sheet),  # The chance of each candidate, or NO_CANDIDATE.
            ("owners", np.float16, (*sheet, 2)),
            ("points_now", np.float16, (*sheet, 2)),
            ("points", np.float16, (*sheet, 2)),
            ("margin", np.float32),  # Less the present lead.
            ("final_margin", np.float32),
        ]
    )


class Observation(NamedTuple):
    """A position that is to become a sample. Arrays are by cell."""

    turn: int
    inputs: tuple[Int64s, Uint8s, Uint16s]
    """The first fields of a sample."""
    policy: Float32s
    present: Float32s
    """The position's map."""


def observe(board: Board, inputs: Inputs) -> Observation:
    """`inputs` are those of `board`. The caller fills in the chances of the policy."""
    size, loose = board.cells, inputs.loose[: inputs.loose_count]
    string = np.zeros(size, np.uint16)
    string[loose] = inputs.string[loose]
    policy = np.where(open_cells(board), np.float32(0), np.float32(NO_CANDIDATE))
    enclosure = inputs.enclosure[:size].astype("<u4")[:, None].view(np.uint8)
    shown = inputs.planes[:size].copy(), enclosure, string
    return Observation(board.turn - 1, shown, policy, map_of(board))


class Estimate(NamedTuple):
    """Of a game's end: the first player's margin, and the map."""

    margin: float
    map: Float32s

    def towards(self, other: "Estimate", share: float) -> "Estimate":
        margin = self.margin + share * (other.margin - self.margin)
        return Estimate(margin, self.map + share * (other.map - self.map))


class Step(NamedTuple):
    """What is known at one move. The owners are learned from the teacher's estimates alone."""

    network: Estimate | None
    teacher: Estimate | None
    observation: Observation | None


def samples_of(steps: list[Step], end: Float32s, side: int) -> Samples:
    """`end` is the map of the game's last position."""

    def sheet(cells: Any) -> Any:
        return cells.reshape(side + 2, side + 2, *cells.shape[1:])[1:-1, 1:-1]

    rows, since_teacher = [], 0
    target = owners = Estimate(_lead_on(end), end)
    for network, teacher, seen in reversed(steps):
        since_teacher += 1
        if network:
            target = target.towards(network, NETWORK_WEIGHT)
        if teacher:
            # Its estimate also stands for the moves at which it was not asked.
            weight, since_teacher = 1 - (1 - TEACHER_WEIGHT) ** since_teacher, 0
            target, owners = target.towards(teacher, weight), owners.towards(teacher, weight)
        if seen:
            order, sign = (slice(None, None, -1), -1) if seen.turn else (slice(None), 1)
            pairs = (owners.map[:, OWNS], seen.present[:, SCORES], target.map[:, SCORES])
            maps = (*seen.inputs, seen.policy, *(pair[:, order] for pair in pairs))
            lead = _lead_on(seen.present)
            margins = (sign * (margin - lead) for margin in (target.margin, _lead_on(end)))
            rows.append((*map(sheet, maps), *margins))
    return np.array(rows, sample_dtype(side))


def _lead_on(position: Float32s) -> float:
    """The first player's, on a map."""
    first, second = position[:, SCORES].sum(0)
    return float(first - second)
