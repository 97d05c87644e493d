"""`kropki review`: the costliest moves of a game, and what was better."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from kropki.cli.options import Encoding, GameNumber, RecordFile, check_time
from kropki.cli.reading import read_one_game
from kropki.cli.terminal import printable, show_progress
from kropki.coach.analyser import analyse
from kropki.coach.notes import annotated, better_move, notable, reason_in_words
from kropki.coach.review import advance
from kropki.engine.compiling import warm_up_aloud
from kropki.records.errors import RecordError
from kropki.records.files import format_of, naming, render, write_record
from kropki.records.native import Json
from kropki.records.record import Record
from kropki.rules.point import Point

PUBLIC_FIELDS = ("number", "player", "move", "best", "loss", "line", "scores", "reason")


def command(
    file: RecordFile,
    time: Annotated[
        float | None, Option(help="Seconds a move, on average.", show_default="0.1 to 0.3")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print every move as JSON.")] = False,
    save: Annotated[
        Path | None,
        Option(metavar="OUT", help="Write the game with comments and better lines: .json, .sgf."),
    ] = None,
    game: GameNumber = None,
    encoding: Encoding = None,
) -> None:
    """Find the costliest moves of a game, and what was better."""
    check_time(time, maximum=600)
    record = read_one_game(file, game, encoding)
    if save:
        _check_target(save, file, record)
    warm_up_aloud(show_progress)
    state = _review(record, time)
    if as_json:
        moves = [{name: move[name] for name in PUBLIC_FIELDS} for move in state["moves"]]
        print(json.dumps({"moves": moves}))
    else:
        print("\n".join(_table(record, state)))
    if save:
        write_record(annotated(record, state), save)


def _check_target(target: Path, source: Path, record: Record) -> None:
    """Fail now rather than after the long work."""
    with naming(target):
        if target.suffix.lower() not in (".json", ".sgf"):
            raise RecordError("the name must end in .json or .sgf")
        if not target.parent.is_dir():
            raise RecordError("there is no such folder")
        if target.exists() and target.samefile(source):
            raise RecordError("choose another name, so that the original is kept")
        render(record, format_of(target))


def _review(record: Record, seconds: float | None) -> Json:
    """A terminal gets one line that counts up, and a log a line for each tenth."""
    is_live, state, shown = sys.stderr.isatty(), None, 0
    while state is None or not state["done"]:
        state = advance(analyse, record, state, 1, seconds)
        percent = int(100 * state["progress"])
        if is_live or percent // 10 > shown // 10:
            end = "\r" if is_live and not state["done"] else "\n"
            print(f"Reviewing: {percent}%", end=end, file=sys.stderr, flush=True)
            shown = percent
    return state


def _table(record: Record, state: Json) -> list[str]:
    settings = record.settings
    rows = [
        (
            move["number"],
            printable(settings.name_of(move["player"])),
            Point(*move["move"]).name(settings.height) if move["move"] else _action(record, move),
            f"{move['loss']:.1f}",
            better_move(record, move),
            reason_in_words(move["reason"]) if move["reason"] else "",
        )
        for move in notable(record, state)
    ]
    if not rows:
        return ["No move was found to lose a point or more."]
    rows.insert(0, ("Move", "Player", "Played", "Loss", "Better", "Why"))
    width = max(len(row[1]) for row in rows)
    return [
        f"{number:>4}  {name:{width}}  {played:7} {loss:>5}  {best:7} {why}".rstrip()
        for number, name, played, loss, best, why in rows
    ]


def _action(record: Record, move: Json) -> str:
    played = record.main_line[move["depth"]].move
    return played.action if played else ""
