"""`kropki score`: the results of records."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from kropki.cli.options import Encoding, GameNumber
from kropki.cli.reading import read_one_game, report_warnings
from kropki.cli.terminal import CommandError, complain, printable
from kropki.records.errors import RecordError
from kropki.records.files import naming, read_bytes, read_records
from kropki.records.record import Record, count_moves
from kropki.records.replay import position
from kropki.records.summary import summarise


def command(
    files: Annotated[list[Path], Argument(help="Records: .json, .sgf or .sav.")],
    as_json: Annotated[bool, Option("--json", help="One line of JSON a game.")] = False,
    game: GameNumber = None,
    every_game: Annotated[bool, Option("--all", help="Every game of a collection.")] = False,
    encoding: Encoding = None,
) -> None:
    """Replay records and print their scores."""
    if every_game and game is not None:
        raise CommandError("give either --game or --all")
    failures: list[RecordError] = []
    for path in files:
        try:
            if every_game:
                records = _every_game(path, encoding, failures)
            else:
                records = iter([(game or 1, read_one_game(path, game, encoding))])
            for number, record in records:
                score = {"file": str(path), "game": number} | summarise(position(record))
                score |= {"moves": count_moves(record.main_line), "warnings": record.warnings}
                print(json.dumps(score) if as_json else _describe(score))
        except RecordError as error:
            failures.append(error)
    for failure in failures:
        complain(failure)
    if failures:
        raise Exit(1)


def _every_game(
    path: Path, encoding: str | None, failures: list[RecordError]
) -> Iterator[tuple[int, Record]]:
    with naming(path):
        for number, entry in enumerate(read_records(read_bytes(path), encoding), 1):
            try:
                record = entry.read()
            except RecordError as error:
                failures.append(RecordError(f"{path}, game {number}: {error}"))
            else:
                report_warnings(f"{path}, game {number}", record)
                yield number, record


def _describe(score: dict[str, Any]) -> str:
    names = [printable(player["name"]) for player in score["players"]]
    winners = [names[player] for player in score["winners"]]
    result = f"{winners[0]} wins" if len(winners) == 1 else f"{' and '.join(winners)} share the win"
    title = printable(score["file"]) + (f", game {score['game']}" if score["game"] > 1 else "")
    lines = [
        f"{title}: {score['width']}x{score['height']}, {score['rules']} rules, "
        f"{score['moves']} moves, {result if score['over'] else 'unfinished'}"
    ]
    for name, player in zip(names, score["players"], strict=True):
        figures = f"score {player['score']}, area {player['area']}, captured {player['captured']}"
        lines.append(f"  {name:<{max(map(len, names))}}  {figures}")
    return "\n".join(lines)
