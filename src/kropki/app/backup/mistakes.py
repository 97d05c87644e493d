"""The puzzles from one reviewed game as an entry of a backup, and the reverse.

The review itself is left out. A server shares it among all who review those moves, so it must not
come from one person's file.
"""

import json

from kropki.app.backup.file import SavedMistakes, entry_text
from kropki.app.errors import BadBackup
from kropki.app.fields import Json
from kropki.app.learning.jobs import bare_game
from kropki.app.learning.store import Exercise
from kropki.app.tokens import digest
from kropki.coach.mistakes import places
from kropki.records.errors import RecordError
from kropki.records.native import from_data

_DETAILS = ("number", "move", "best", "loss")


def saved_mistakes(record: str, exercises: list[Json]) -> str:
    puzzles = [
        {"depth": int(exercise["name"].rpartition(":")[2])}
        | {field: exercise["about"][field] for field in _DETAILS}
        | {"solved": exercise["solved"], "added": exercise["added"]}
        for exercise in exercises
    ]
    return entry_text({"puzzles": puzzles, "record": json.loads(record)})


def read_mistakes(saved: SavedMistakes) -> tuple[str, list[Exercise]]:
    """The record as a review stores it, and its puzzles."""
    text = bare_game(f'{{"record": {saved.record}}}'.encode())
    record, key = from_data(json.loads(text)), digest(text)
    turns, settings, exercises = places(record), record.settings, []
    for index, puzzle in enumerate(saved.puzzles):
        points = (puzzle.best, puzzle.move or puzzle.best)
        on_sheet = all(0 <= x < settings.width and 0 <= y < settings.height for x, y in points)
        if not on_sheet or puzzle.depth not in turns:
            raise RecordError(BadBackup.STRAY_PUZZLE().at(f"puzzles[{index}]"))
        about = puzzle.model_dump(mode="json", include={*_DETAILS}) | turns[puzzle.depth]
        name = f"mistake:{key}:{puzzle.depth}"
        exercises.append(Exercise(name, puzzle.solved, about, puzzle.added))
    return text, exercises
