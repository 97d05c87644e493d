"""`kropki.Game`, and the public functions that read and write one."""

import os
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple, Self

from kropki.records.errors import RecordError, RecordWarning
from kropki.records.files import (
    Entry,
    FilePath,
    choose_game,
    naming,
    read_bytes,
    read_records,
    render,
    write_record,
)
from kropki.records.info import read_info
from kropki.records.pictures.painter import draw
from kropki.records.pictures.picture import Picture
from kropki.records.record import Record, Step
from kropki.records.replay import position, take_step
from kropki.records.seeking import seek_game
from kropki.rules.game import BaseGame, referee_of
from kropki.rules.messages import quoted
from kropki.rules.move import Move

_TEXT_FORMATS = ("json", "sgf", "svg")
_NOTEBOOK_SCALE = 0.35


class _Origin(NamedTuple):
    """What a game remembers of the file that it came from. Its copies share this."""

    record: Record
    info: dict[str, str]
    turns: list[list[Step]]
    """The step of each move of the main line, and the notes that follow it."""


class Game(BaseGame):
    """A game of Dots. Points are (x, y) from 0 at the top left, and players count from 0.

    Bad settings raise ValueError. A refused move raises IllegalMoveError and changes nothing.
    A loaded game, and each copy of it, keeps its record's info, comments and variations.
    """

    _origin: _Origin | None = None
    _agreed = 0
    """How many of the game's first moves are the record's, unless some were undone since."""

    @classmethod
    def _of(cls, record: Record) -> Self:
        game = cls.__new__(cls)
        game._referee = referee = position(record)
        turns: list[list[Step]] = []
        for step in record.main_line:
            if step.move:
                turns.append([step])
            elif turns:
                turns[-1].append(step)
        game._origin = _Origin(record, read_info(record, referee.outcome), turns)
        game._agreed = len(turns)
        return game

    @property
    def info(self) -> dict[str, str]:
        """What the game's record says of its "date", "event", "result" and the like."""
        return dict(self._origin.info) if self._origin else {}

    def _play(self, move: Move) -> None:
        """Play the record's own next move as it is written, and any other by the full rules."""
        referee, played = self._referee, len(self._referee.moves)
        self._agreed = min(self._agreed, played)
        turns = self._origin.turns if self._origin else []
        if self._agreed == played < len(turns):
            on_turn = move.player is None and move.action not in ("finish", "verdict")
            if turns[played][0].move == (replace(move, player=referee.turn) if on_turn else move):
                for step in turns[played]:
                    take_step(referee, step)
                self._agreed += 1
                return
        super()._play(move)

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        record = _record_of(self)
        return draw(Picture(record, record.end), "svg", _NOTEBOOK_SCALE).decode()


def load(path: FilePath, *, game: int = 1, encoding: str | None = None) -> Game:
    """The game at the end of a record's main line, from our JSON, SGF or PointsXT's .sav.

    `game` chooses from a collection, counting from 1. A bad file raises RecordError, and
    whatever is skipped or guessed gives a RecordWarning.
    """
    with naming(path):
        record = seek_game(path, game, encoding)
    return _warned(record, f"{os.fspath(path)}: ")


def loads(text: str | bytes, *, game: int = 1, encoding: str | None = None) -> Game:
    """As `load`, from a record's text or a file's bytes. Only bytes have an `encoding`."""
    if isinstance(text, str):
        text, encoding = text.encode(errors="surrogatepass"), "utf-8"
    elif not isinstance(text, bytes):
        raise TypeError(f"loads takes str or bytes, not {type(text).__name__}: load opens a file")
    return _warned(choose_game(read_records(text, encoding), game), "")


def load_all(
    path: FilePath, *, encoding: str | None = None, skip_broken: bool = False
) -> Iterator[Game]:
    """Each game of a file, read when its turn comes. Errors and warnings give its number.

    With `skip_broken`, a game that cannot be read gives a RecordWarning instead of an error.
    """
    with naming(path):
        entries = read_records(read_bytes(path), encoding)
    return _games_of(entries, os.fspath(path), skip_broken)


def _games_of(entries: Iterator[Entry], name: str, skip_broken: bool) -> Iterator[Game]:
    for number in count(1):
        place = f"{name}, game {number}"
        # A fault before the first game is the whole file's.
        with naming(place if number > 1 else name):
            entry = next(entries, None)
        if entry is None:
            return
        try:
            with naming(place):
                record = entry.read()
        except RecordError as error:
            if not skip_broken:
                raise
            warnings.warn(f"{error} (this game is skipped)", RecordWarning, stacklevel=2)
        else:
            yield _warned(record, f"{place}: ")


def _warned(record: Record, prefix: str) -> Game:
    for warning in record.warnings:
        warnings.warn(prefix + warning, RecordWarning, stacklevel=3)
    return Game._of(record)


def save(game: Game, path: FilePath) -> None:
    """Write a game as .json or .sgf, or its position as .svg or .png: whole, or not at all."""
    write_record(_record_of(game), path)


def dumps(game: Game, format: str = "json") -> str:  # noqa: A002
    """What `save` would write, as text: "json", "sgf" or "svg"."""
    if format not in _TEXT_FORMATS:
        raise RecordError(f"the format must be 'json', 'sgf' or 'svg', not {quoted(format)}")
    return render(_record_of(game), format).decode()


def _record_of(game: Game) -> Record:
    if not isinstance(game, Game):
        raise TypeError(f"a Game is needed, not {type(game).__name__}")
    referee = referee_of(game)
    return game._origin.record.following(referee.moves) if game._origin else Record.of(referee)
