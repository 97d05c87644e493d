"""An outside engine that, like kropla, is sent the game as SGF and returns it a move longer."""

import re
from string import ascii_letters

from kropki.arena.errors import MatchError, ProtocolError
from kropki.arena.plan import Plan
from kropki.arena.sides.outside import OutsideEngine
from kropki.rules.errors import IllegalMoveError, Reason
from kropki.rules.move import Move, as_circuits
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings

MAX_SIDE = 40
COLOURS = "BW"
NODE = re.compile(r";\s*([BW])\[([a-zA-Z]{2}(?:\.(?:[a-zA-Z]{2})+)*)\]")
FREER_RINGS = (Reason.RING_CAPTURES_NOTHING, Reason.RING_OVERLAPS, Reason.CIRCUIT_CROSSES_LINE)
"""What our territory rules forbid and kropla's allow."""


class KroplaEngine(OutsideEngine):
    protocol = "kropla"
    only_rules = "territory"
    farewell = "END"

    @classmethod
    def check(cls, plan: Plan) -> None:
        super().check(plan)
        if plan.effort is not None:
            raise MatchError("kropla engines take a --time, not an --effort")
        if max(plan.width, plan.height) > MAX_SIDE:
            raise MatchError(f"kropla engines play on sheets up to {MAX_SIDE}x{MAX_SIDE}")

    def submit(self, move: Move, referee: Referee) -> None:
        """Take its rings as it writes them, so that it never loses over a dialect of the rules."""
        try:
            referee.play(move)
        except IllegalMoveError as error:
            sheet, own = referee.sheet, referee.turn + 1
            dots = (dot for ring in move.circuits for dot in ring if dot != move.point)
            ours = all(sheet.contains(dot) and sheet.dots[sheet.cell(dot)] == own for dot in dots)
            if error.reason not in FREER_RINGS or not ours:
                raise
            referee.replay(move)

    def _set_up(self, settings: Settings) -> None:
        self._root = f"(;FF[4]GM[40]SZ[{settings.width}:{settings.height}]"
        for player, colour in enumerate(COLOURS):
            dots = [dot.point for dot in settings.setup if dot.player == player]
            if dots:
                self._root += f"A{colour}" + "".join(f"[{_letters(dot)}]" for dot in dots)

    def _think(self, referee: Referee) -> Move | None:
        # It keeps its position and its target margin only if each text extends the one before,
        # which a full record, with its result and its line breaks, would not.
        game = self._root + "".join(map(_write_node, referee.moves))
        milliseconds = max(1, round(self._plan.seconds * 1000))
        reply = self._ask(f"{game}){milliseconds}", lambda line: line.startswith("(;"))[-1]
        added = reply.removeprefix(game).removesuffix(")")
        if not added:
            return None
        node = NODE.fullmatch(added)
        if not node or node[1] != COLOURS[referee.turn]:
            raise ProtocolError(f"its reply ends in {reply[-60:]!r}, not in a move of its colour")
        dot, *rings = map(_read_points, node[2].split("."))
        return Move(dot[0], as_circuits(rings))


def _write_node(move: Move) -> str:
    assert move.player is not None
    assert move.point is not None
    rings = ("".join(map(_letters, (*ring, ring[0]))) for ring in move.circuits)
    return f";{COLOURS[move.player]}[{'.'.join((_letters(move.point), *rings))}]"


def _letters(point: Point) -> str:
    return ascii_letters[point.x] + ascii_letters[point.y]


def _read_points(text: str) -> list[Point]:
    numbers = [ascii_letters.index(letter) for letter in text]
    return list(map(Point, numbers[::2], numbers[1::2]))
