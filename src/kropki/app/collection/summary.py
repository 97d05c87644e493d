"""What a list shows of a game, and the search by those facts."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from kropki.app.fields import Body, Json, Name
from kropki.app.limits import MAX_COLLECTED_GAMES

PAGE = 50
Result = Literal["won", "lost", "blue", "red", "draw", "unfinished"]
Day = Annotated[str, Field(pattern=r"^([0-9]{4}-[0-9]{2}-[0-9]{2})?$")]
Page = Annotated[int, Field(ge=0, le=100_000)]

_YEAR_FIRST = re.compile(r"(?<!\d)([12]\d{3})(?:[-./]?(\d\d?)(?:[-./]?(\d\d?))?)?(?!\d)", re.ASCII)
_DAY_FIRST = re.compile(r"(\d\d?)\.\s?(\d\d?)\.\s?([12]\d{3})(?!\d)", re.ASCII)
_BETWEEN_NAMES = re.compile(r"[,;:/–—-]|(?<=\s)(?:vs?\.?|kontra|proti|против)(?=\s)")


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    names: tuple[str, ...]
    date: str
    """As much as is known of year-month-day."""
    rules: str
    sheet: str
    """Its width and height, as in 39×32."""
    moves: int
    winners: tuple[int, ...]
    size: int
    """The bytes of its record."""
    upload: str
    """The key of the request that added it, so that a second try does not call it a duplicate."""
    notes: str = ""
    """A digest of its comments, marks and variations, if it has any."""

    def listing(self) -> Json:
        shown = ("id", "names", "date", "rules", "sheet", "moves", "winners")
        return {name: getattr(self, name) for name in shown}


class Search(Body):
    """A blank field allows every game."""

    player: Name = ""
    """Each of its words must be a part of some player's name."""
    result: Result | Literal[""] = ""
    """`won` and `lost` are said of the player whom the first word names."""
    since: Day = ""
    until: Day = ""
    rules: Annotated[str, Field(max_length=20)] = ""
    sheet: Annotated[str, Field(max_length=20)] = ""


_SUMMARY = TypeAdapter(Summary)


def write_summary(summary: Summary) -> str:
    return _SUMMARY.dump_json(summary).decode()


def read_summaries(texts: Iterable[str]) -> list[Summary]:
    """A damaged one is left out, so that it does not hide the rest."""
    return list(filter(None, map(_read_summary, texts)))


@lru_cache(maxsize=MAX_COLLECTED_GAMES)
def _read_summary(text: str) -> Summary | None:
    """Each letter typed and each step on the board searches the same games again."""
    try:
        return _SUMMARY.validate_json(text)
    except ValidationError:
        return None


def matching(games: list[Summary], search: Search) -> list[Summary]:
    """The newest first."""
    since, until = search.since, search.until
    words = _BETWEEN_NAMES.sub(" ", folded(search.player)).split()
    for word in words:
        games = [game for game in games if word in folded(" ".join(game.names))]
    if search.result:
        games = [game for game in games if _has_result(game, search.result, words)]
    # A date with no day, or no month, counts if any part of it lies in the range.
    if since:
        games = [game for game in games if game.date and game.date >= since[: len(game.date)]]
    if until:
        games = [game for game in games if game.date and game.date <= until]
    if search.rules:
        games = [game for game in games if game.rules == search.rules]
    if search.sheet:
        games = [game for game in games if game.sheet == search.sheet]
    return sorted(games, key=lambda game: (game.date, game.id), reverse=True)


def _has_result(game: Summary, result: Result, words: list[str]) -> bool:
    if not game.winners or len(game.winners) == len(game.names):
        return result == ("draw" if game.winners else "unfinished")
    if result in ("blue", "red"):
        return int(result == "red") in game.winners
    if result in ("draw", "unfinished"):
        return False
    if not words:
        return True
    named = [seat for seat, name in enumerate(game.names) if words[0] in folded(name)]
    if len(named) > 1:
        # "Ann" means Ann and not Anna, when the two play each other.
        names = [folded(name) for name in game.names]
        named.sort(key=lambda seat: (-sum(w in names[seat] for w in words), len(names[seat])))
    return (named[0] in game.winners) == (result == "won")


@lru_cache(maxsize=2**14)
def folded(name: str) -> str:
    """With no capitals and no accents, which a searcher's keyboard may lack."""
    letters = unicodedata.normalize("NFKD", name).casefold().replace("ł", "l")
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def read_date(written: str) -> str:
    """The first date in a record's text. Of 01/02/2024, which is ambiguous, only the year."""
    if found := _DAY_FIRST.search(written):
        parts = found.groups()[::-1]
    elif found := _YEAR_FIRST.search(written):
        parts = found.groups()
    else:
        return ""
    numbers = [int(part) for part in parts if part]
    # Sites write an unknown day or month as 00.
    for known in range(len(numbers), 1, -1):
        with suppress(ValueError):
            return date(*[*numbers[:known], 1][:3]).isoformat()[: 1 + 3 * known]
    return str(numbers[0])
