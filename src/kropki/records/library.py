"""`kropki.save` and `kropki.load`."""

import warnings

from kropki.records.errors import RecordWarning
from kropki.records.files import FilePath, read_record, write_record
from kropki.records.record import Record
from kropki.records.replay import position
from kropki.rules.game import Game, referee_of


class _LoadedGame(Game):
    """A game that remembers its record, so that saving it again loses no note or variation."""

    def __init__(self, record: Record) -> None:
        self._referee = position(record)
        self._record = record


def load(path: FilePath, *, game: int = 1, encoding: str | None = None) -> Game:
    """The game at the end of a record's main line, from our JSON, SGF or PointsXT's .sav.

    `game` chooses from a collection, counting from 1. A bad file raises RecordError, and
    whatever is skipped or guessed gives a RecordWarning.
    """
    record = read_record(path, game, encoding)
    for warning in record.warnings:
        warnings.warn(f"{path}: {warning}", RecordWarning, stacklevel=2)
    return _LoadedGame(record)


def save(game: Game, path: FilePath) -> None:
    """Write a game as .json or .sgf, or its position as .svg or .png: whole, or not at all."""
    referee = referee_of(game)
    loaded = isinstance(game, _LoadedGame) and game._record
    write_record(loaded.following(referee.moves) if loaded else Record.of(referee), path)
