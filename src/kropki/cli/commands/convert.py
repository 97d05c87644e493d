"""`kropki convert`: a record in another format, or a picture of it."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kropki.cli.diagrams import read_corners, read_mark, read_moves
from kropki.cli.options import Encoding, GameNumber
from kropki.cli.reading import position_after, read_one_game
from kropki.cli.terminal import CommandError, complain
from kropki.records.files import PICTURES, format_of, naming, render, write_whole
from kropki.records.pictures.diagram import Diagram


def command(
    source: Annotated[Path, Argument(metavar="IN", help="A record: .json, .sgf or .sav.")],
    target: Annotated[Path, Argument(metavar="OUT", help=".json, .sgf, .svg or .png.")],
    game: GameNumber = None,
    encoding: Encoding = None,
    after: Annotated[int | None, Option(help="Picture the position after N moves.")] = None,
    numbers: Annotated[bool, Option("--numbers", help="Number a picture's dots.")] = False,
    crop: Annotated[
        str | None, Option(metavar="12-8:25-20", help="Show only the part between two corners.")
    ] = None,
    moves: Annotated[
        str | None, Option(metavar="40-55", help="Number these moves, and stop after the last.")
    ] = None,
    renumber: Annotated[bool, Option("--renumber", help="Number --moves from 1.")] = False,
    mark: Annotated[
        list[str] | None,
        Option(
            metavar="20-17=A",
            help="Add a label, or =circle, =square, =triangle or =cross. 20-17:22-19 is an arrow.",
        ),
    ] = None,
    caption: Annotated[str | None, Option(help="Text under the diagram.")] = None,
    katago: Annotated[bool, Option("--katago", help="Write SGF that KataGoDots reads.")] = False,
) -> None:
    """Write a record in another format, or draw a picture or a diagram of it."""
    with naming(target):
        kind = format_of(target)
    is_diagram = any(option is not None for option in (crop, moves, mark or None, caption))
    if kind not in PICTURES and (numbers or after is not None):
        raise CommandError("--after and --numbers are for pictures (.svg, .png)")
    if kind not in PICTURES and is_diagram:
        raise CommandError("--crop, --moves, --mark and --caption are for pictures (.svg, .png)")
    if moves is not None and (numbers or after is not None):
        raise CommandError("give either --moves, or --after and --numbers")
    if renumber and moves is None:
        raise CommandError("--renumber is for --moves")
    first, last = (None, after) if moves is None else read_moves(moves)
    if katago and kind != "sgf":
        raise CommandError("--katago is for SGF (.sgf)")
    if target.exists() and source.exists() and target.samefile(source):
        raise CommandError(f"{target}: choose another name, so that the original is kept")
    record = read_one_game(source, game, encoding)
    height, diagram = record.settings.height, None
    if is_diagram:
        corners = None if crop is None else read_corners(crop, height)
        marks = tuple(read_mark(text, height) for text in mark or ())
        diagram = Diagram(corners, first, renumber, marks, caption or "")
    with naming(source):
        shown = position_after(record, last)
    with naming(target):
        kind = "katago" if katago else kind
        write_whole(target, render(record, kind, shown, numbers=numbers, diagram=diagram))
    if katago and record.lines[1:]:
        complain(f"{target}: variations are left out, as KataGoDots would play the longest")
