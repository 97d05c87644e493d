"""From a game to training samples: the network's inputs for a position, and its targets."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kropki.engine.board.state import Board
from kropki.engine.eval.candidates import open_cells
from kropki.engine.eval.planes import Inputs
from kropki.engine.eval.shape import ENCLOSURE_FEATURES, ENCLOSURE_KEY, FACTS
from kropki.engine.record import Float32s, Float64s

Samples: TypeAlias = NDArray[Any]

SCORE_HORIZON, WIN_HORIZON = 2, 8
"""As in TD(λ), a target is a decaying mean of the estimates at later moves. It looks this many
moves ahead for each point of the sheet's side. The final result alone would be too noisy, and the
next estimate alone too short-sighted."""
NO_CANDIDATE = -1


def sample_dtype(side: int) -> np.dtype[Any]:
    """Pairs are the viewer's and the rivals' together. A margin is over the rivals' mean."""
    sheet = (side, side)
    return np.dtype(
        [
            ("planes", np.int64, sheet),
            (ENCLOSURE_KEY, np.uint8, (*sheet, ENCLOSURE_FEATURES)),
            ("string", np.uint16, sheet),  # A number for each loose string, and otherwise 0.
            ("policy", np.float16, sheet),  # The chance of each candidate, or NO_CANDIDATE.
            ("points_now", np.float16, (*sheet, 2)),
            ("facts", np.float32, FACTS),
            ("rivals", np.float32),
            ("margin_now", np.float32),
            ("owners", np.float16, (*sheet, 2)),
            ("points", np.float16, (*sheet, 2)),
            ("margin", np.float32),
            ("win", np.float32),
        ]
    )


def sheet_of(board: Board, cells: Any) -> Any:
    """An array by cell, as a view by row and column."""
    return cells[: board.cells].reshape(-1, board.stride, *cells.shape[1:])[1:-1, 1:-1]


def observe(board: Board, inputs: Inputs, margin: float) -> Samples:
    """One sample of the last view, with no move in its policy and no other targets yet."""
    sample, loose = np.zeros(1, sample_dtype(board.width)), inputs.loose[: inputs.loose_count]
    string = np.zeros(board.cells, np.uint16)
    string[loose] = inputs.string[loose]
    by_cell = {
        "planes": inputs.planes,
        ENCLOSURE_KEY: inputs.enclosure[: board.cells].astype("<u4")[:, None].view(np.uint8),
        "string": string,
        "policy": np.where(open_cells(board), 0, NO_CANDIDATE),
        "points_now": inputs.points,
    }
    for name, cells in by_cell.items():
        sample[name] = sheet_of(board, cells)
    sample["facts"], sample["rivals"], sample["margin_now"] = (
        inputs.facts,
        board.players - 1,
        margin,
    )
    return sample


class Estimate(NamedTuple):
    """Of a game's end. Each array is by player."""

    margins: Float64s
    wins: Float64s
    owners: Float32s
    points: Float32s

    def towards(self, other: "Estimate") -> "Estimate":
        horizons = SCORE_HORIZON, WIN_HORIZON, SCORE_HORIZON, SCORE_HORIZON
        parts: Iterable[Any] = zip(self, other, horizons, strict=True)
        side = self.owners.shape[-1]
        return Estimate(*(own + (new - own) / (horizon * side) for own, new, horizon in parts))


class Step(NamedTuple):
    """What is known at one move."""

    estimate: Estimate
    samples: dict[int, Samples]
    """By viewer, from 0."""


def samples_of(steps: list[Step], end: Estimate) -> list[Samples]:
    """The steps' samples, with their targets filled in."""
    target = end
    for estimate, samples in reversed(steps):
        target = target.towards(estimate)
        for viewer, sample in samples.items():
            sample["margin"], sample["win"] = target.margins[viewer], target.wins[viewer]
            for name, sheets in (("owners", target.owners), ("points", target.points)):
                rivals = np.minimum(sheets.sum(0) - sheets[viewer], 1 - sheets[viewer])
                sample[name] = np.stack([sheets[viewer], rivals.clip(0)], -1)
    return [sample for step in steps for sample in step.samples.values()]
