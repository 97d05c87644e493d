"""`kropki best`: the engine's move in a position from a record."""

import json
from collections.abc import Iterable
from typing import Annotated, Any

from typer import Option

from kropki.cli.options import AsJson, Encoding, GameNumber, RecordFile, Threads, check_time
from kropki.cli.reading import position_after, read_one_game
from kropki.cli.terminal import CommandError, printable, show_progress
from kropki.engine.chances import prospects, win_chances
from kropki.engine.compiling import warm_up_aloud
from kropki.records.files import naming
from kropki.records.replay import position
from kropki.rules.point import Point
from kropki.rules.settings import Settings

SHOWN_CHOICES, SHOWN_DOTS = 5, 8


def command(
    file: RecordFile,
    after: Annotated[
        int | None, Option(help="The position after N moves.", show_default="all")
    ] = None,
    time: Annotated[float, Option(help="Seconds to think.")] = 1.0,
    threads: Threads = 1,
    as_json: AsJson = False,
    game: GameNumber = None,
    encoding: Encoding = None,
) -> None:
    """Find the best move in a position from a record."""
    check_time(time, maximum=3600)
    record = read_one_game(file, game, encoding)
    with naming(file):
        referee = position(record, position_after(record, after))
    # A record's result, such as a resignation, stands after its last dot and has no number.
    while referee.outcome and referee.moves and referee.moves[-1].point is None:
        referee.undo()
    if referee.outcome:
        raise CommandError(f"{file}: the game is over there; choose a position with --after N")
    warm_up_aloud(show_progress)

    from kropki.engine.player import Player

    analysis = Player(8, threads).analyse(referee, time)
    move = analysis.move
    result = {
        "move": move.point,
        "action": move.action,
        "circuits": move.circuits,
        "player": referee.turn,
        "scores": [round(score, 1) for score in analysis.scores],
        "win": win_chances(referee, analysis),
        "choices": [
            {
                "move": choice.point,
                "playouts": choice.visits,
                "margin": round(choice.margin, 1),
                "win": prospect.win,
                "line": choice.line,
            }
            for choice, prospect in zip(analysis.choices, prospects(referee, analysis), strict=True)
        ],
        "owners": analysis.owners,
        "playouts": analysis.playouts,
    }
    print(json.dumps(result) if as_json else "\n".join(_describe(result, referee.settings)))


def _describe(result: dict[str, Any], settings: Settings) -> list[str]:
    def named(points: Iterable[Point]) -> str:
        return " ".join(point.name(settings.height) for point in points)

    names = [printable(settings.name_of(player)) for player in range(settings.players)]
    move = f"plays {named([result['move']])}" if result["move"] else f"should {result['action']}"
    scores = ", ".join(f"{n} {score}" for n, score in zip(names, result["scores"], strict=True))
    lines = [f"{names[result['player']]} {move}"]
    lines += [f"  and draws {named(circuit)}" for circuit in result["circuits"]]
    lines.append(f"Expected score after {result['playouts']:,} playouts: {scores}")
    chances = ", ".join(f"{n} {win:.0%}" for n, win in zip(names, result["win"], strict=True))
    lines.append(f"Chance to win: {chances}")
    if result["choices"]:
        lines.append(f"{'playouts':>10}{'lead':>8}{'win':>6}  line")
    for choice in result["choices"][:SHOWN_CHOICES]:
        line = named(choice["line"][:SHOWN_DOTS])
        figures = f"{choice['playouts']:>10,}{choice['margin']:>+8.1f}{choice['win']:>6.0%}"
        lines.append(f"{figures}  {line}")
    return lines
