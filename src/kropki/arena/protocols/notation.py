"""Players, points and moves as KataGoDots' GTP writes them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kropki.arena.errors import ProtocolError
from kropki.rules.move import Action, Move, as_circuits
from kropki.rules.openings import StartDot
from kropki.rules.point import Point
from kropki.rules.settings import MAX_PLAYERS, Settings

PLAYERS = {
    **{f"p{player + 1}": player for player in range(MAX_PLAYERS)},
    **dict.fromkeys(("b", "black", "blue"), 0),
    **dict.fromkeys(("w", "white", "r", "red"), 1),
}
ACTIONS: dict[str, Action] = {"ground": "ground", "pass": "ground", "resign": "resign"}
GO_COLUMNS = "abcdefghjklmnopqrstuvwxyz"
NUMBER = "([0-9]{1,4})"


def read_player(word: str) -> int:
    if word.lower() not in PLAYERS:
        raise ProtocolError(f"{word!r:.40} is not a player, such as P1")
    return PLAYERS[word.lower()]


def write_player(player: int) -> str:
    return f"P{player + 1}"


def read_point(word: str, height: int) -> Point:
    """`x-y` or Go's letters, from 1 at the bottom left; or `(x,y)`, from 0 at the top left."""
    if found := re.fullmatch(f"{NUMBER}-{NUMBER}", word):
        return Point(int(found[1]) - 1, height - int(found[2]))
    if found := re.fullmatch(rf"\({NUMBER},{NUMBER}\)", word):
        return Point(int(found[1]), int(found[2]))
    if found := re.fullmatch(f"([{GO_COLUMNS}]{{1,2}}){NUMBER}", word.lower()):
        column = 0
        for letter in found[1]:
            column = column * len(GO_COLUMNS) + GO_COLUMNS.index(letter) + 1
        return Point(column - 1, height - int(found[2]))
    raise ProtocolError(f"{word!r:.40} is not a point, such as 20-17")


def read_move(word: str, height: int) -> Move:
    """Circuits are our addition: each follows a slash, with colons between its dots."""
    if word.lower() in ACTIONS:
        return Move(action=ACTIONS[word.lower()])
    point, *circuits = word.split("/")
    chains = [[read_point(dot, height) for dot in circuit.split(":")] for circuit in circuits]
    return Move(read_point(point, height), as_circuits(chains))


def write_move(move: Move, height: int) -> str:
    if move.point is None:
        # The protocol knows only one way to be out of a game that the others play on.
        return "resign" if move.action == "timeout" else move.action
    circuits = (":".join(dot.name(height) for dot in ring) for ring in move.circuits)
    return "/".join((move.point.name(height), *circuits))


def read_moves(words: Sequence[str], height: int) -> list[Move]:
    if len(words) % 2:
        raise ProtocolError("expected a player and a point for each move")
    return [
        replace(read_move(move, height), player=read_player(player))
        for player, move in zip(words[::2], words[1::2], strict=True)
    ]


def read_start_dots(words: Sequence[str], height: int) -> tuple[StartDot, ...]:
    setup = []
    for move in read_moves(words, height):
        if move.point is None or move.player is None or move.circuits:
            raise ProtocolError("a start position holds only dots")
        setup.append(StartDot(move.player, move.point))
    return tuple(setup)


def write_start_dots(settings: Settings) -> str:
    return write_moves((Move(at, player=player) for player, at in settings.setup), settings.height)


def write_moves(moves: Iterable[Move], height: int) -> str:
    return " ".join(
        f"{write_player(move.player or 0)} {write_move(move, height)}" for move in moves
    )
