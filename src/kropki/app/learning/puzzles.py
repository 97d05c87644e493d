"""The collection's puzzles. The page knows their solutions, and asks only why a try is wrong."""

import json
from collections.abc import Sequence
from functools import cache

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.host import Workers
from kropki.coach.puzzles.puzzle import COLLECTION, read_puzzle
from kropki.coach.puzzles.refuting import refute
from kropki.rules.point import Point


async def refutation(workers: Workers, visitor: str, puzzle: str, line: Sequence[Point]) -> Json:
    """`line` has the solver's moves and the replies between them. The last is the wrong one."""
    if found := await workers.run(visitor, _refute, puzzle, line):
        return found
    raise RefusedError(Refusal.NO_GAME)


def _refute(puzzle_id: str, line: Sequence[Point]) -> Json | None:
    data = _collection().get(puzzle_id)
    return refute(read_puzzle(data), line)._asdict() if data else None


@cache
def _collection() -> dict[str, Json]:
    return {data["id"]: data for data in json.loads(COLLECTION.read_bytes())}
