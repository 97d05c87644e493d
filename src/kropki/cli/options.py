"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kropki.cli.terminal import CommandError

RecordFile = Annotated[Path, Argument(help="A record: .json, .sgf or .sav.")]
GameNumber = Annotated[int | None, Option("--game", help="Which game of a collection, from 1.")]
Encoding = Annotated[
    str | None, Option(help="The file's encoding, such as cp1251, if the guess is wrong.")
]
Threads = Annotated[int, Option(min=1, max=64, help="Threads to search with.")]
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]


def check_time(seconds: float | None, maximum: int) -> None:
    if seconds is not None and not 0 < seconds <= maximum:
        raise CommandError(f"--time must be above 0 and at most {maximum} seconds")
