"""A training run on disk. Each file is written whole, so a kill loses only the work in hand."""

import io
import math
import shutil
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from kropki.arena.checkpoint import read_checkpoint
from kropki.engine.eval.network_weights import (
    ALL_RULES,
    Weights,
    pack_weights,
    read_weights,
    shipped_weights,
)
from kropki.engine.eval.shape import untrained
from kropki.records.files import write_whole
from kropki.training.batches import Batch, PlayedBatch
from kropki.training.samples import Samples, sample_dtype
from kropki.training.state import Recipe, RunState, TrainingError

SHIPPED = "shipped"
_STATE = TypeAdapter(RunState)
_BATCH_KEYS = ("number", "games", "core_seconds", "examples")
"""The names in a file of the fields of a PlayedBatch."""


class TrainingFolder:
    def __init__(self, path: Path) -> None:
        self.path, self._state = path, path / "training.json"
        self.best, self.plot = path / "best.npz", path / "strength.png"

    def read_state(self) -> RunState | None:
        return read_checkpoint(self._state, _STATE) if self._state.exists() else None

    def write_state(self, state: RunState) -> None:
        write_whole(self._state, _STATE.dump_json(state, indent=1))

    def has_results(self) -> bool:
        return self.best.exists() or self._round(1).exists()

    def _round(self, number: int) -> Path:
        return self.path / f"round-{number:04}"

    def weights(self, number: int) -> Path:
        return self._round(number) / "weights.npz"

    def gate(self, number: int) -> Path:
        return self._round(number) / "gate"

    def write_weights(self, number: int, weights: Weights) -> None:
        self._round(number).mkdir(parents=True, exist_ok=True)
        write_whole(self.weights(number), pack_weights(weights))

    def publish(self, number: int) -> None:
        write_whole(self.best, self.weights(number).read_bytes())

    def _games(self, number: int) -> Path:
        return self._round(number) / "games"

    def _batch(self, number: int, batch: int) -> Path:
        return self._games(number) / f"{batch:06}.npz"

    def has_batch(self, number: int, batch: Batch) -> bool:
        return self._batch(number, batch.number).exists()

    def write_batch(self, number: int, played: PlayedBatch) -> None:
        self._games(number).mkdir(parents=True, exist_ok=True)
        file, arrays = io.BytesIO(), dict[str, Any](zip(_BATCH_KEYS, played, strict=True))
        np.savez_compressed(file, **arrays)
        write_whole(self._batch(number, played.number), file.getvalue())

    def played_batches(self, number: int) -> Iterator[PlayedBatch]:
        for path in sorted(self._games(number).glob("*.npz")):
            try:
                with np.load(path) as stored:
                    *counts, samples = (stored[key] for key in _BATCH_KEYS)
                figures = [count.item() for count in counts]
                if samples.dtype != (dtype := sample_dtype(samples["planes"].shape[-1])):
                    # The first release's samples lack some inputs, so only their games count.
                    samples = np.zeros(0, dtype)
            except PermissionError:
                raise
            except Exception as error:  # Between them, zipfile and NumPy raise a dozen kinds.
                raise TrainingError(f"{path} is damaged ({error}): delete it to go on") from None
            yield PlayedBatch._make([*figures, samples])

    def replay_buffer(self, rounds: range, max_points: int) -> list[Samples]:
        """The newest samples, in a bucket for each size of sheet. A round too large is thinned."""
        buffer, room = defaultdict(list), max_points
        for number in reversed(rounds):
            points = sum(played.samples["planes"].size for played in self.played_batches(number))
            step = max(1, math.ceil(points / room))
            for played in self.played_batches(number):
                buffer[played.samples.dtype].append(played.samples[::step].copy())
            if (room := room - points) <= 0:
                break
        return [bucket for parts in buffer.values() if len(bucket := np.concatenate(parts))]

    def delete_games(self, before: int) -> None:
        for number in range(before):
            shutil.rmtree(self._games(number), ignore_errors=True)

    def delete_gate(self, number: int) -> None:
        shutil.rmtree(self.gate(number), ignore_errors=True)


def open_run(folder: TrainingFolder, choices: dict[str, Any], start: str | None) -> RunState:
    """Begin a run, or go on. `choices` are fields of the Recipe: a run remembers the others."""
    state = folder.read_state()
    if state is None:
        if folder.has_results():
            raise TrainingError(
                f"{folder.path} holds weights but no training.json: choose another folder, "
                "and name the weights with --start"
            )
        recipe = Recipe(**choices)
        weights = _starting_weights(recipe, start)
        state = RunState(recipe, is_fresh=start is None)
        folder.write_weights(0, weights)
    else:
        recipe = replace(state.recipe, **choices)
        if recipe.rules != state.recipe.rules:
            raise TrainingError(
                f"{folder.path} holds a run under the {state.recipe.rules} rules, "
                f"not {recipe.rules}: choose another folder"
            )
        if start is not None and not _began_with(folder, _starting_weights(recipe, start)):
            raise TrainingError(
                f"{folder.path} holds a run that began with other weights: "
                "choose another folder, or leave out --start to go on"
            )
        if recipe != state.recipe:
            folder.delete_gate(len(state.rounds) + 1)
        state.recipe = recipe
    folder.write_state(state)
    return state


def _began_with(folder: TrainingFolder, weights: Weights) -> bool:
    first = read_weights(folder.weights(0)).parameters
    return all(np.array_equal(first[name], weights.parameters[name]) for name in first)


def _starting_weights(recipe: Recipe, start: str | None) -> Weights:
    if start is None:
        return Weights(recipe.rules, untrained(recipe.blocks, abs(recipe.seed)))
    if start == SHIPPED:
        weights = shipped_weights()
    else:
        weights = read_weights(Path(start), None if recipe.rules == ALL_RULES else recipe.rules)
    return replace(weights, rules=recipe.rules)
