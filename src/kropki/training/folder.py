"""A training run on disk. Each file is written whole, so a kill loses only the work in hand."""

import io
import math
import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter

from kropki.arena.checkpoint import read_checkpoint
from kropki.engine.eval.network_weights import Weights, pack_weights
from kropki.records.files import write_whole
from kropki.training.batches import Batch, Harvest
from kropki.training.samples import Examples, example_kind
from kropki.training.state import Ledger, TrainingError

_LEDGER = TypeAdapter(Ledger)


class TrainingFolder:
    def __init__(self, path: Path) -> None:
        self.path, self._ledger = path, path / "training.json"
        self.best, self.plot = path / "best.npz", path / "strength.png"

    def read_ledger(self) -> Ledger | None:
        return read_checkpoint(self._ledger, _LEDGER) if self._ledger.exists() else None

    def write_ledger(self, ledger: Ledger) -> None:
        write_whole(self._ledger, _LEDGER.dump_json(ledger, indent=1))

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

    def write_harvest(self, number: int, harvest: Harvest) -> None:
        self._games(number).mkdir(parents=True, exist_ok=True)
        file = io.BytesIO()
        np.savez_compressed(file, **harvest._asdict())
        write_whole(self._batch(number, harvest.number), file.getvalue())

    def harvests(self, number: int) -> Iterator[Harvest]:
        for path in sorted(self._games(number).glob("*.npz")):
            try:
                with np.load(path) as stored:
                    examples = stored["examples"]
                    figures = [stored[name].item() for name in Harvest._fields[:-1]]
                if examples.dtype != example_kind(examples["planes"].shape[-1]):
                    raise ValueError("its examples are of another kind")
            except PermissionError:
                raise
            except Exception as error:  # Between them, zipfile and NumPy raise a dozen kinds.
                raise TrainingError(f"{path} is damaged ({error}): delete it to go on") from None
            yield Harvest._make([*figures, examples])

    def shelves(self, rounds: range, most_points: int) -> list[Examples]:
        """The newest examples of these rounds, by size of sheet. A round too many is thinned."""
        shelves, room = defaultdict(list), most_points
        for number in reversed(rounds):
            points = sum(harvest.examples["planes"].size for harvest in self.harvests(number))
            step = max(1, math.ceil(points / room))
            for harvest in self.harvests(number):
                shelves[harvest.examples.dtype].append(harvest.examples[::step].copy())
            if (room := room - points) <= 0:
                break
        return [shelf for parts in shelves.values() if len(shelf := np.concatenate(parts))]

    def forget_games(self, before: int) -> None:
        for number in range(before):
            shutil.rmtree(self._games(number), ignore_errors=True)

    def forget_gate(self, number: int) -> None:
        shutil.rmtree(self.gate(number), ignore_errors=True)
