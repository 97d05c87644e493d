"""An external engine that, like kropla, is sent the game as SGF and returns it a move longer."""

import re

from kropki.arena.errors import MatchError, ProtocolError
from kropki.arena.plan import Plan
from kropki.arena.sides.external import ExternalEngine
from kropki.records.sgf.values import COLOURS, read_point, read_rings, write_points, write_rings
from kropki.rules.errors import IllegalMoveError, Reason
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings

MAX_SIDE = 40
NODE = re.compile(r";\s*([BW])\[([a-zA-Z]{2}(?:\.(?:[a-zA-Z]{2})+)*)\]")
KROPLA_ALLOWS = (Reason.RING_CAPTURES_NOTHING, Reason.RING_OVERLAPS, Reason.CIRCUIT_CROSSES_LINE)
"""Rings that our territory rules forbid."""


class KroplaEngine(ExternalEngine):
    protocol = "kropla"
    only_rules = "territory"
    quit_command = "END"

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
            if error.reason not in KROPLA_ALLOWS or not ours:
                raise
            referee.replay(move)

    def _set_up(self, settings: Settings) -> None:
        self._root = f"(;FF[4]GM[40]SZ[{settings.width}:{settings.height}]"
        for player, colour in enumerate(COLOURS):
            dots = [dot.point for dot in settings.setup if dot.player == player]
            if dots:
                self._root += f"A{colour}" + "".join(f"[{write_points([dot])}]" for dot in dots)

    def _think(self, referee: Referee) -> Move:
        # It keeps its position and its target margin only if each text extends the one before,
        # which a full record, with its result and its line breaks, would not.
        game = self._root + "".join(map(_write_node, referee.moves))
        milliseconds = max(1, round(self._plan.seconds * 1000))
        reply = self._process.ask(f"{game}){milliseconds}", lambda line: line.startswith("(;"))[-1]
        added = reply.removeprefix(game).removesuffix(")")
        if not added:
            return self._fallback(referee)
        node = NODE.fullmatch(added)
        if not node or node[1] != COLOURS[referee.turn]:
            raise ProtocolError(f"its reply ends in {reply[-60:]!r}, not in a move of its colour")
        return Move(read_point(node[2][:2]), read_rings(node[2]))


def _write_node(move: Move) -> str:
    assert move.player is not None
    assert move.point is not None
    return f";{COLOURS[move.player]}[{write_points([move.point])}{write_rings(move.circuits)}]"
