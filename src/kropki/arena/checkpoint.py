"""Reading the JSON files from which matches and training runs resume."""

from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from kropki.arena.errors import MatchError

State = TypeVar("State")


def read_checkpoint(path: Path, kind: TypeAdapter[State]) -> State:
    try:
        # An editor on Windows may have put a byte-order mark in front.
        return kind.validate_json(path.read_text("utf-8-sig", errors="replace"), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"{step}: " for step in first["loc"])
        raise MatchError(f"{path} is damaged: {place}{first['msg']}") from None
    except MatchError as error:
        raise MatchError(f"{path} is damaged: {error}") from None
