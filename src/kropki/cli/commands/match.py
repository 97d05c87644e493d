"""`kropki match`: two sides play each other, and the result is measured."""

import json
import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kropki.cli.options import AsJson
from kropki.cli.terminal import CommandError, printable, show_progress
from kropki.cli.workers import Parallel, Ray, open_workers

SIDES = (
    "level:1 to level:8, classic, learned, learned:FILE, greedy, gtp:COMMAND, oppai:COMMAND "
    "or kropla:COMMAND."
)
DEFAULT_SECONDS = 0.2


def command(
    a: Annotated[str, Argument(metavar="A", help=f"The side that is measured: {SIDES}")],
    b: Annotated[str, Argument(metavar="B", help="Its opponent, in every other seat.")],
    games: Annotated[int, Option(min=1, help="How many games to play.")] = 20,
    size: Annotated[str, Option(metavar="WxH", help="The sheet.")] = "20x20",
    rules: Annotated[str, Option(help="paper, paper-captures, sport or territory.")] = "sport",
    players: Annotated[int, Option(help="Seats in each game. A takes each in turn.")] = 2,
    opening: Annotated[
        str, Option(help="random, or a named opening such as empty or cross.")
    ] = "random",
    time: Annotated[
        float | None, Option(help="Seconds a move.", show_default=str(DEFAULT_SECONDS))
    ] = None,
    effort: Annotated[
        int | None, Option(min=1, max=10**9, help="Playouts a move, in place of --time.")
    ] = None,
    threads: Annotated[int, Option(min=1, max=64, help="Threads for each of our levels.")] = 1,
    parallel: Parallel = None,
    ray: Ray = None,
    seed: Annotated[int, Option(help="Chooses the openings and our sides' luck.")] = 0,
    sprt: Annotated[
        str | None,
        Option(metavar="LOW:HIGH", help="Stop once it is clear which Elo lead A has, as in 0:50."),
    ] = None,
    timeout: Annotated[
        float | None, Option(help="Seconds of silence after which an external engine forfeits.")
    ] = None,
    save: Annotated[
        Path | None, Option(metavar="FOLDER", help="Keep the games here, and resume from them.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play two engines against each other, and measure the difference."""
    from kropki.arena.match import play_match
    from kropki.arena.plan import Plan
    from kropki.arena.ratings import Sprt
    from kropki.arena.standings import describe

    if time is not None and effort is not None:
        raise CommandError("give either --time or --effort")
    plan = Plan(
        (a, b),
        *_read_size(size),
        rules=rules,
        players=players,
        opening=opening,
        seconds=DEFAULT_SECONDS if time is None else time,
        effort=effort,
        threads=threads,
        seed=seed,
        timeout=timeout,
    )
    test = None if sprt is None else Sprt(*_read_bounds(sprt))
    with open_workers(parallel, ray) as workers:
        standings = play_match(
            plan, games, workers=workers, test=test, save_to=save, progress=show_progress
        )
    summary = standings.summary()
    print(json.dumps(summary) if as_json else "\n".join(map(printable, describe(summary))))


def _read_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,9})(?:\s*[xX×:]\s*([0-9]{1,9}))?", text.strip())
    if not found:
        raise CommandError(f"--size must be like 39x32, not {text!r:.40}")
    return int(found[1]), int(found[2] or found[1])


def _read_bounds(text: str) -> tuple[float, float]:
    try:
        low, high = map(float, text.split(":"))
    except ValueError:
        raise CommandError(f"--sprt must be two Elo leads like 0:50, not {text!r:.40}") from None
    return low, high
