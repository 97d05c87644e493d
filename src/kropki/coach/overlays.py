"""Layers to show over a position, as plain JSON. Each leaves the referee as it was."""

from collections.abc import Iterable
from typing import Any

from kropki.coach.comparing import Analyser, Effort
from kropki.coach.gaps import Gap, endangered, narrowest_gap, shortest_path_out
from kropki.coach.what_if import placing
from kropki.records.native import Json
from kropki.rules.circuits import closed_chain
from kropki.rules.errors import Reason
from kropki.rules.grounding import ungrounded
from kropki.rules.move import Move, as_point
from kropki.rules.polygon import diagonal, draw
from kropki.rules.referee import Referee
from kropki.rules.sheet import Sheet
from kropki.rules.suggestions import outermost

Pair = list[int]


def owners(analyse: Analyser, referee: Referee, seconds: float) -> Json:
    """Who is likeliest to end with each point, by row and then column, and the chance of that."""
    sheet = referee.sheet
    if referee.outcome:
        marks = _final_owners(referee)
        rows = [marks[start : start + sheet.width] for start in range(0, len(marks), sheet.width)]
        return {
            "owners": [[mark - 1 if mark else None for mark in row] for row in rows],
            "certainty": [[1.0] * sheet.width for _ in rows],
            "final": True,
        }
    analysis = analyse(referee, Effort(seconds), 0)
    return {
        "owners": [list(row) for row in analysis.owners],
        "certainty": [[round(chance, 2) for chance in row] for row in analysis.certainty],
    }


def _final_owners(referee: Referee) -> list[int]:
    """Each point's mark as the game was counted, with the pools and what a grounding gave up."""
    sheet, before = referee.sheet, referee.sheet.checkpoint()
    ending = referee.moves[-1] if referee.moves else Move()
    if ending.action == "finish":
        for ring in outermost(sheet, [closed_chain(sheet, p, None) for p in ending.circuits]):
            draw(sheet, ring)
    marks = {cell: sheet.control[cell] for cell in sheet.cells()}
    sheet.roll_back(before)
    if ending.action == "ground" and ending.player is not None:
        rival = 1 - ending.player
        marks.update(dict.fromkeys(ungrounded(sheet, ending.player), rival + 1))
    return list(marks.values())


def in_danger(referee: Referee) -> list[Json]:
    """The live dots that a rival could enclose with one or two unanswered moves.

    In a finished game they are those that were in danger when it ended.
    """
    sheet = referee.sheet
    fewest: dict[int, int] = {}
    for mark in _marks_in_play(referee):
        for dots, gap in endangered(sheet, mark, 2):
            if _can_be_closed(referee, dots[0], gap, mark):
                # Even a ring that only lacks its line takes a move.
                moves = max(1, len(gap.cells))
                fewest.update((dot, min(moves, fewest.get(dot, moves))) for dot in dots)
    return [{"point": list(sheet.point(dot)), "moves": fewest[dot]} for dot in sorted(fewest)]


def _can_be_closed(referee: Referee, dot: int, gap: Gap, mark: int) -> bool:
    """Under the sport rules the first of two dots is lost if it goes into a house."""
    sheet, rules = referee.sheet, referee.rules
    if len(gap.cells) < 2 or rules.by_hand or not rules.tournament:
        return True
    for first in gap.cells + gap.paths:
        with placing(sheet, rules, first, mark):
            if sheet.is_live(first) and narrowest_gap(sheet, dot, mark, 1):
                return True
    return False


def grounded(referee: Referee) -> list[Pair]:
    """The live dots that straight steps over their own colour tie to the edge."""
    sheet = referee.sheet
    loose = set().union(*(ungrounded(sheet, player) for player in range(referee.settings.players)))
    return _points(sheet, (c for c in sheet.cells() if sheet.is_live(c) and c not in loose))


def links(referee: Referee) -> list[list[Pair]]:
    """Each pair of one player's live dots that a line could join."""
    sheet = referee.sheet
    pairs = (
        (cell, cell + step)
        for cell in filter(sheet.is_live, sheet.cells())
        for step in (1, sheet.stride - 1, sheet.stride, sheet.stride + 1)
        if sheet.dots[cell + step] == sheet.dots[cell] and sheet.is_live(cell + step)
    )
    return [_points(sheet, pair) for pair in pairs if not _crosses_line(sheet, *pair)]


def _crosses_line(sheet: Sheet, start: int, end: int) -> bool:
    across = diagonal(sheet, start, end)
    return across is not None and sheet.diagonals[across[0]] not in (0, across[1])


def why_not_captured(referee: Referee, point: Any) -> Json:
    """What keeps a dot or a free point from being enclosed. The `kind` is one of:

    - `escapes`: `path` leads to the edge through `gap`, the fewest points that `by` has to fill.
    - `edge`: `path` leads to the edge over no free point, so nobody can block it.
    - `undrawn`: `by` has a ring around it, but has not drawn the line.
    - `house`: a free point in a ring of `by` that holds no rival's dot.
    - `captured`: a dot that `by` has enclosed after all.
    - `territory`: a free point, or a dot of their own, in a territory of `by`.
    """
    sheet, place = referee.sheet, as_point(point)
    if not sheet.contains(place):
        raise sheet.refusal(Reason.OFF_SHEET, place)
    cell = sheet.cell(place)
    own, holder = sheet.dots[cell], sheet.held[cell]

    def answer(kind: str, mark: int, path: Iterable[int] = (), gap: Iterable[int] = ()) -> Json:
        by = mark - 1 if mark else None
        return {"kind": kind, "path": _points(sheet, path), "gap": _points(sheet, gap), "by": by}

    if holder:
        return answer("territory" if own in (0, holder) else "captured", holder)
    marks = set(range(1, referee.settings.players + 1))
    rivals = [mark for mark in _marks_in_play(referee) if mark != own] or sorted(marks - {own})
    if path := shortest_path_out(sheet, cell, {own} if own else ()):
        return answer("edge", 0, path)
    gaps = {mark: gap for mark in rivals if (gap := narrowest_gap(sheet, cell, mark, sheet.free))}
    if not gaps:
        return answer("edge", 0, shortest_path_out(sheet, cell, marks - {rivals[0]}))
    mark = min(
        gaps, key=lambda mark: (len(gaps[mark].cells), -_wall_length(sheet, gaps[mark], mark))
    )
    gap = gaps[mark]
    if gap.cells:
        return answer(
            "escapes", mark, shortest_path_out(sheet, cell, {0} | marks - {mark}), gap.cells
        )
    is_house = referee.rules.tournament and not any(map(sheet.is_live, gap.inside))
    return answer("house" if is_house else "undrawn", mark)


def _wall_length(sheet: Sheet, gap: Gap, mark: int) -> int:
    """How many of the points of the ring through this gap `mark` has already."""
    beside = {cell + side for cell in gap.inside for side in sheet.sides}
    return sum(sheet.control[cell] == mark for cell in beside)


def _marks_in_play(referee: Referee) -> list[int]:
    """The players who are still in, and the one whose resignation or timeout ended the game."""
    out = referee.out
    if referee.outcome and referee.outcome.ending in ("resign", "timeout"):
        out -= {referee.moves[-1].player}
    return [player + 1 for player in range(referee.settings.players) if player not in out]


def _points(sheet: Sheet, cells: Iterable[int]) -> list[Pair]:
    return [list(sheet.point(cell)) for cell in cells]
