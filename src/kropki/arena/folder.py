"""A match on disk: a record of each game, and the results from which the match resumes."""

from dataclasses import asdict, dataclass
from pathlib import Path

from pydantic import TypeAdapter

from kropki.arena.checkpoint import read_checkpoint
from kropki.arena.errors import MatchError
from kropki.arena.game import Played, Result
from kropki.arena.plan import Plan
from kropki.records.files import write_record, write_whole


@dataclass(frozen=True)
class _Checkpoint:
    plan: Plan
    results: list[Result]


_CHECKPOINT = TypeAdapter(_Checkpoint)


class MatchFolder:
    def __init__(self, path: Path, plan: Plan) -> None:
        self._path, self._plan = path, plan
        self._file = path / "match.json"
        self.results: dict[int, Result] = {}
        if self._file.exists():
            self._resume(read_checkpoint(self._file, _CHECKPOINT))
        # A folder that cannot be written should fail now, and not after the first game.
        path.mkdir(parents=True, exist_ok=True)
        self._write()

    def add(self, played: Played) -> None:
        """The record goes first: after a kill between the two, the game is played again."""
        number = played.result.number
        write_record(played.record, self._path / f"game-{number + 1:04}.json")
        self.results[number] = played.result
        self._write()

    def _write(self) -> None:
        checkpoint = _Checkpoint(self._plan, list(self.results.values()))
        write_whole(self._file, _CHECKPOINT.dump_json(checkpoint))

    def _resume(self, checkpoint: _Checkpoint) -> None:
        for name, saved in asdict(checkpoint.plan).items():
            if saved != (wanted := getattr(self._plan, name)):
                raise MatchError(
                    f"{self._path} holds a match with {name} {saved}, not {wanted}: "
                    "repeat its options to resume it, or choose another folder"
                )
        self.results = {result.number: result for result in checkpoint.results}
