"""`kropki convert`: a record in another format, or a picture of it."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kropki.cli.options import Encoding, GameNumber
from kropki.cli.reading import position_after, read_one_game
from kropki.cli.terminal import CommandError, complain
from kropki.records.files import PICTURES, format_of, naming, render, write_whole


def command(
    source: Annotated[Path, Argument(metavar="IN", help="A record: .json, .sgf or .sav.")],
    target: Annotated[Path, Argument(metavar="OUT", help=".json, .sgf, .svg or .png.")],
    game: GameNumber = None,
    encoding: Encoding = None,
    after: Annotated[int | None, Option(help="Picture the position after N moves.")] = None,
    numbers: Annotated[bool, Option("--numbers", help="Number a picture's dots.")] = False,
    katago: Annotated[bool, Option("--katago", help="Write SGF that KataGoDots reads.")] = False,
) -> None:
    """Write a record in another format, or draw a picture of it."""
    with naming(target):
        kind = format_of(target)
    if kind not in PICTURES and (numbers or after is not None):
        raise CommandError("--after and --numbers are for pictures (.svg, .png)")
    if katago and kind != "sgf":
        raise CommandError("--katago is for SGF (.sgf)")
    if target.exists() and source.exists() and target.samefile(source):
        raise CommandError(f"{target}: choose another name, so that the original is kept")
    record = read_one_game(source, game, encoding)
    with naming(source):
        shown = position_after(record, after)
    with naming(target):
        write_whole(target, render(record, "katago" if katago else kind, shown, numbers=numbers))
    if katago and record.lines[1:]:
        complain(f"{target}: variations are left out, as KataGoDots would play the longest")
