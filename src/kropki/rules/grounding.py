"""Grounding: a player stops, and gives up every dot that is not connected to the edge."""

from kropki.rules.sheet import OUTSIDE, Sheet


def ungrounded(sheet: Sheet, player: int) -> list[int]:
    """The points of a player's colour from which no straight steps over it lead to the edge."""
    loose = {cell for cell, mark in enumerate(sheet.control) if mark == player + 1}
    waiting = [cell for cell, mark in enumerate(sheet.control) if mark == OUTSIDE]
    while waiting:
        cell = waiting.pop()
        for side in sheet.sides:
            if cell + side in loose:
                loose.remove(cell + side)
                waiting.append(cell + side)
    return sorted(loose)


def captures_after_grounding(sheet: Sheet, player: int) -> list[int]:
    """The rival takes the ungrounded dots, and frees the captives among them."""
    captured = list(sheet.captured)
    for cell in ungrounded(sheet, player):
        if sheet.dots[cell] == player + 1:
            captured[1 - player] += 1
        elif sheet.dots[cell]:
            captured[player] -= 1
    return captured
