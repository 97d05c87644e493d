"""Why one move is worse than another, where the referee can prove it."""

from typing import NamedTuple

from kropki.coach.gaps import endangered
from kropki.coach.tactics import CaptureSearch
from kropki.coach.what_if import after, rings_drawn
from kropki.records.native import Json
from kropki.rules.move import Move
from kropki.rules.pockets import pocket_at
from kropki.rules.referee import Referee

MISSED_GROUNDING: Json = {"kind": "grounds", "dots": 0, "moves": 0, "points": []}


class _Reason(NamedTuple):
    kind: str
    dots: frozenset[int]
    moves: int


def explain(referee: Referee, played: Move, best: Move) -> Json | None:
    """The reason that concerns most dots. Both moves are for the player on turn."""
    found = [
        reason
        for find in (_trapped, _misses, _leaves)
        if (reason := find(referee, played, best)) and reason.dots
    ]
    if not found:
        return None
    kind, dots, moves = max(found, key=lambda reason: len(reason.dots))
    points = [list(referee.sheet.point(cell)) for cell in sorted(dots)]
    return {"kind": kind, "dots": len(dots), "moves": moves, "points": points}


def _trapped(referee: Referee, played: Move, best: Move) -> _Reason | None:
    """The dot went into a rival's house, or into a ring that they have only to draw."""
    if played.point is None or best.point is None:
        return None
    with after(referee, best):
        if _is_shut_in(referee, referee.sheet.cell(best.point)):
            return None
    cell = referee.sheet.cell(played.point)
    with after(referee, played):
        if not _is_shut_in(referee, cell):
            return None
        return _Reason("trapped", frozenset([cell]), int(referee.sheet.is_live(cell)))


def _is_shut_in(referee: Referee, cell: int) -> bool:
    sheet = referee.sheet
    rivals = {player + 1 for player in range(referee.settings.players) if player not in referee.out}
    rivals.discard(sheet.dots[cell])
    return sheet.held[cell] in rivals or any(pocket_at(sheet, cell, mark) for mark in rivals)


def _misses(referee: Referee, played: Move, best: Move) -> _Reason | None:
    """The better move encloses dots, at once or by force, and the played one does not."""
    player = referee.turn
    targets = _capturable(referee, player)

    def won_by(move: Move) -> tuple[frozenset[int], frozenset[int], int]:
        with after(referee, move), rings_drawn(referee, [player, referee.turn]):
            taken = frozenset(dot for dot in targets if referee.sheet.held[dot] == player + 1)
            if referee.outcome or referee.turn == player:
                return taken, frozenset(), 0
            forced = CaptureSearch(referee, player, targets - taken).after_reply()
            return (taken, forced.dots, forced.moves) if forced else (taken, frozenset(), 0)

    taken, forced, moves = won_by(best)
    if not taken and not forced:
        return None
    taken_anyway, forced_anyway, _ = won_by(played)
    anyway = taken_anyway | forced_anyway
    if len(taken | forced) <= len(anyway):
        return None
    if taken - anyway:
        return _Reason("misses", taken - anyway, 1)
    return _Reason("misses", forced - anyway, moves + 1)


def _leaves(referee: Referee, played: Move, best: Move) -> _Reason | None:
    """The next player can enclose dots by force, which the better move would have saved."""
    player = referee.turn

    def lost_by(move: Move) -> tuple[frozenset[int], int]:
        with after(referee, move):
            rival, sheet = referee.turn, referee.sheet
            if referee.outcome or rival == player:
                return frozenset(), 0
            targets = {dot for dot in _capturable(referee, rival) if sheet.dots[dot] == player + 1}
            # The mover's undrawn rings count as drawn, so that no move is blamed wrongly.
            with rings_drawn(referee, [rival, player]):
                if drawn := frozenset(dot for dot in targets if sheet.held[dot] == rival + 1):
                    return drawn, 1
                forced = CaptureSearch(referee, rival, filter(sheet.is_live, targets)).on_turn()
            return (forced.dots, forced.moves) if forced else (frozenset(), 0)

    lost, moves = lost_by(played)
    if not lost:
        return None
    lost_anyway, _ = lost_by(best)
    return _Reason("leaves", lost - lost_anyway, moves) if len(lost) > len(lost_anyway) else None


def _capturable(referee: Referee, player: int) -> frozenset[int]:
    """The dots that a player could enclose with two more. A threat reaches no others."""
    return frozenset(dot for dots, _ in endangered(referee.sheet, player + 1, 2) for dot in dots)
