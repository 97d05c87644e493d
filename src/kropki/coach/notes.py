"""A review in English, for the terminal and for a saved record's comments."""

from copy import deepcopy

from kropki.coach.review import costliest
from kropki.records.native import Json, read_move
from kropki.records.record import Address, Line, Record, Step
from kropki.rules.point import Point

MOVES_PER_NOTE = 20
"""One in so many of a player's moves gets a note, and at least their three costliest."""


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}{'' if count == 1 else 's'}"


def reason_in_words(reason: Json) -> str:
    dots, moves = counted(reason["dots"], "dot"), counted(reason["moves"], "move")
    if reason["kind"] == "leaves":
        return f"leaves {dots} to be enclosed in {moves}"
    if reason["kind"] == "misses":
        return f"misses enclosing {dots} in {moves}"
    if reason["kind"] == "grounds":
        return "passes up a win by grounding"
    return "puts the dot inside a rival's ring"


def better_move(record: Record, move: Json) -> str:
    """For a move with a loss. It has no better dot only where grounding would have won."""
    return Point(*move["best"]).name(record.settings.height) if move["best"] else "ground"


def notable(record: Record, state: Json) -> list[Json]:
    """Each player's costliest moves, all together and worst first."""
    players = record.settings.players
    count = max(3, len(state["moves"]) // players // MOVES_PER_NOTE)
    moves = [move for player in range(players) for move in costliest(state, player, count)]
    return sorted(moves, key=lambda move: (-move["loss"], move["number"]))


def annotated(record: Record, state: Json) -> Record:
    """A copy with a comment on each notable move, and the better line as a variation."""
    record = deepcopy(record)
    for move in sorted(notable(record, state), key=lambda move: move["depth"]):
        note = f"Loses {counted(move['loss'], 'point')}"
        if move["reason"]:
            note += f": {reason_in_words(move['reason'])}"
        note += f". Better is {better_move(record, move)}."
        step = record.main_line[move["depth"]]
        step.comment = f"{step.comment}\n\n{note}" if step.comment else note
        steps = [Step(read_move(data)) for data in move["line"]]
        variation = Line(Address(0, move["depth"]), steps)
        if steps and variation not in record.lines:
            record.lines.append(variation)
    return record
