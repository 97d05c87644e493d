"""A position as the page draws it, sent whole once and then as changes."""

from typing import Any

from kropki.app.fields import Json
from kropki.records.native import move_data
from kropki.rules.grounding import ungrounded
from kropki.rules.outcome import places
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from kropki.rules.sheet import Sheet

_DIGITS = bytes.maketrans(bytes(range(16)), b"0123456789abcdef")


def standing(referee: Referee) -> Json:
    """Whose turn it is or how the game ended, and the rules that change the page's controls."""
    outcome, rules = referee.outcome, referee.rules
    grounder = referee.moves[-1].player if outcome and outcome.ending == "ground" else None
    return {
        "turn": referee.turn,
        "free": referee.sheet.free,
        "out": sorted(referee.out),
        "ending": outcome and outcome.ending,
        "places": outcome and places(outcome, referee.out),
        "given_up": dots_given_up(referee.sheet, grounder) if grounder is not None else [],
        "traits": {
            "scoring": rules.scoring,
            "by_hand": rules.by_hand,
            "grounding": rules.grounding,
            "passing": rules.passing,
            "pools": rules.pools,
        },
    }


def dots_given_up(sheet: Sheet, player: int) -> list[Point]:
    """The player's own dots that grounding loses. Their captives there are set free instead."""
    return [sheet.point(c) for c in ungrounded(sheet, player) if sheet.dots[c] == player + 1]


class Changes:
    """Reports what has changed since its last report. The first is the whole position."""

    def __init__(self) -> None:
        self._layers: list[bytes] = []
        self._rings: list[Any] = []
        self._moves: list[Any] = []

    def of(self, referee: Referee) -> Json:
        sheet = referee.sheet
        rings_kept = _follow(self._rings, sheet.rings)
        moves_kept = _follow(self._moves, referee.moves)
        return {
            "rows": self._rows(sheet),
            "rings": [rings_kept, [sheet.circuit(ring) for ring in sheet.rings[rings_kept:]]],
            "moves": [moves_kept, [move_data(move) for move in referee.moves[moves_kept:]]],
        }

    def _rows(self, sheet: Sheet) -> list[list[Any]]:
        """Each changed row's number, then a digit a point for each layer of the sheet."""
        layers = [
            bytes(layer)
            for layer in (sheet.dots, sheet.held, sheet.square_owners, sheet.square_corners)
        ]
        rows = []
        for y in _changed_rows(sheet, layers, self._layers):
            row = slice(start := (y + 1) * sheet.stride + 1, start + sheet.width)
            rows.append([y, *(layer[row].translate(_DIGITS).decode() for layer in layers)])
        self._layers = layers
        return rows


def _changed_rows(sheet: Sheet, layers: list[bytes], before: list[bytes]) -> list[int]:
    """Integers compare whole layers at once, where slices would take a step for each row."""
    if not before:
        return list(range(sheet.height))
    changed, row_bits, rows = 0, 8 * sheet.stride, []
    for new, old in zip(layers, before, strict=True):
        if new != old:
            changed |= int.from_bytes(new, "little") ^ int.from_bytes(old, "little")
    while changed:
        row = (changed.bit_length() - 1) // row_bits
        rows.append(row - 1)
        changed &= (1 << row * row_bits) - 1
    return rows[::-1]


def _follow(copy: list[Any], items: list[Any]) -> int:
    """Bring a copy of a stack up to date, and say how many of its items stayed."""
    kept = min(len(copy), len(items))
    while kept and copy[kept - 1] is not items[kept - 1]:
        kept -= 1
    copy[kept:] = items[kept:]
    return kept
