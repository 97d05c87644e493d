"""`kropki bench`: how fast the engine runs on this machine."""

import json
from typing import Annotated

from typer import Option

from kropki.cli.options import check_time
from kropki.cli.terminal import show_progress
from kropki.engine.compiling import warm_up_aloud


def command(
    time: Annotated[float, Option(help="Seconds for each figure.")] = 2.0,
    threads: Annotated[int, Option(min=1, max=64, help="Threads for the search.")] = 1,
    as_json: Annotated[bool, Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Measure the speed of the engine's board and search, under the sport rules on 39x32."""
    check_time(time, maximum=600)
    warm_up_aloud(show_progress)

    from kropki.engine import bench

    games = round(bench.random_games_per_second(time))
    playouts = round(bench.playouts_per_second(time, threads))
    evaluations = round(bench.evaluations_per_second(time, threads))
    if as_json:
        figures = {"random_games_per_second": games, "playouts_per_second": playouts}
        figures |= {"evaluations_per_second": evaluations, "threads": threads}
        print(json.dumps(figures | {"signature": bench.signature()}))
    else:
        print(f"{games:>9,} random full games a second, on one thread")
        print(f"{playouts:>9,} playouts a second in a middle-game search, with --threads {threads}")
        print(f"{evaluations:>9,} evaluations a second by the network, in the same position")
