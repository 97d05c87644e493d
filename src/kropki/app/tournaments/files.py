"""A tournament's table for a spreadsheet, and its games for a collection."""

import csv
import io
import re
import zipfile

from kropki.app.fields import Format, Json
from kropki.app.games.table.loading import load_table
from kropki.app.games.table.saving import render_saved, saved_record
from kropki.app.tournaments import views
from kropki.app.tournaments.standings import TIE_BREAKS
from kropki.app.tournaments.state import Tournament
from kropki.records.sgf.values import MAX_SIDE

_LETTERS = {1: "W", 0.5: "D", 0: "L", None: "P"}


def file_stem(tournament: Tournament) -> str:
    return "-".join(["kropki", *re.findall(r"\w+", tournament.name)])


def table_csv(tournament: Tournament) -> bytes:
    """With a byte order mark, without which Excel would not read it as UTF-8."""
    figures = ("points", *TIE_BREAKS[tournament.system])
    rounds = [f"round {number}" for number in range(1, len(tournament.rounds) + 1)]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["number", "place", "name", *figures, *rounds])
    for number, row in enumerate(views.table(tournament), 1):
        cells = [row[figure] for figure in figures] + [_cell(each) for each in row["results"]]
        writer.writerow([number, row["place"], _as_text(row["name"]), *cells])
    return text.getvalue().encode("utf-8-sig")


def _cell(result: Json | None) -> str:
    """A letter and the rival's number, since a spreadsheet would take "1-0" for a date."""
    if result is None:
        return ""
    if result["rival"] is None:
        return "bye" if result["points"] else "rest"
    return f"{_LETTERS[result['points']]}{result['rival'] + 1}"


def _as_text(name: str) -> str:
    """An apostrophe keeps a name from being read as a formula, a number or a date."""
    # Where the comma is the decimal mark, a spreadsheet starts a cell after each semicolon.
    name = re.sub(r""";(?=[\s"]*[=+\-@])""", ";'", name)
    return name if name[0].isalpha() else f"'{name}"


def game_format(tournament: Tournament) -> Format:
    return "sgf" if max(tournament.game.width, tournament.game.height) <= MAX_SIDE else "json"


def game_file(game_id: str, settings: Json, events: list[Json], remark: str, kind: Format) -> bytes:
    record = saved_record(load_table(game_id, settings, events))
    record["comment"] = "\n".join(filter(None, [record["comment"], remark]))
    return render_saved(record, kind)


def zipped(records: dict[str, bytes]) -> bytes:
    """JSON records have no collection of their own."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, record in records.items():
            archive.writestr(f"{name}.json", record)
    return content.getvalue()


def remark_on(tournament: Tournament, game_id: str) -> str:
    """A record's result is that of its moves, so a correction goes into its comment."""
    return "\n".join(
        f"The organiser set the result to {c.after[0]:g}:{c.after[1]:g}. {c.reason}".strip()
        for c in tournament.corrections
        if c.game == game_id
    )
