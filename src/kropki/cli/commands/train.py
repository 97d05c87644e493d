"""`kropki train`: the engine plays itself, and a network learns from the games."""

import math
import os
import re
from pathlib import Path
from time import monotonic
from typing import Annotated

from typer import Argument, Option

from kropki.cli.terminal import CommandError, printable, show_progress
from kropki.cli.workers import MAX_PROCESSES, Parallel, Ray, need_extra, open_workers


def command(
    folder: Annotated[
        Path, Argument(help="Where the run is kept. A run that is there already goes on.")
    ] = Path("kropki-training"),
    rules: Annotated[str | None, Option(help="paper, sport or all.", show_default="paper")] = None,
    start: Annotated[
        str | None,
        Option(metavar="FILE", help="Begin a new run from these weights, or from `shipped`."),
    ] = None,
    sizes: Annotated[
        str | None,
        Option(metavar="LIST", help="The sides of the square sheets.", show_default="10,13,16,22"),
    ] = None,
    games: Annotated[
        int | None, Option(min=1, max=10**6, help="Self-play games a round.", show_default="300")
    ] = None,
    gate_games: Annotated[
        int | None,
        Option(min=1, max=10**6, help="A gate match's most games.", show_default="40"),
    ] = None,
    blocks: Annotated[
        int | None, Option(min=1, max=16, help="Deepen the network to this.", show_default="4")
    ] = None,
    rounds: Annotated[
        int | None, Option(min=0, help="Stop once the run has this many rounds.")
    ] = None,
    hours: Annotated[
        float | None, Option(metavar="H", min=0, help="Begin no further round after this long.")
    ] = None,
    seed: Annotated[int | None, Option(help="Chooses all luck.", show_default="0")] = None,
    parallel: Parallel = None,
    ray: Ray = None,
) -> None:
    """Train the engine's network by self-play. Stop it at any time, and run it again to go on."""
    need_extra("train", "kropki train", "jax", "optax", "matplotlib")
    if rules not in (None, "paper", "sport", "all"):
        raise CommandError(f"--rules must be paper, sport or all, not {rules!r:.40}")
    asked = {"rules": rules, "games": games, "gate_games": gate_games, "blocks": blocks}
    choices = asked | {"seed": seed, "sizes": None if sizes is None else _read_sizes(sizes)}
    deadline = math.inf if hours is None else monotonic() + 3600 * hours

    from kropki.engine.compiling import warm_up_aloud
    from kropki.training.folder import TrainingFolder, open_run
    from kropki.training.state import TrainingError

    kept = TrainingFolder(folder)
    try:
        with open_workers(parallel, ray, min(os.cpu_count() or 1, MAX_PROCESSES)) as workers:
            state = open_run(kept, {k: v for k, v in choices.items() if v is not None}, start)
            # JAX takes seconds to import, and a refusal should not wait for that.
            from kropki.training.loop import Run

            run = Run(kept, state, show_progress)
            run.tidy()
            warm_up_aloud(show_progress)
            while (rounds is None or len(state.rounds) < rounds) and monotonic() < deadline:
                run.play_round(workers)
    except TrainingError as error:
        raise CommandError(str(error)) from None
    print(printable(f"The best weights, of round {state.best}, are in {kept.best}."))
    print(printable(f"The run's strength is plotted in {kept.plot}."))


def _read_sizes(text: str) -> tuple[int, ...]:
    from kropki.training.state import MAX_SIZE, MIN_SIZE

    if re.fullmatch(r"[0-9]{1,3}([ ,]+[0-9]{1,3})*", text.strip()):
        sizes = sorted(set(map(int, re.findall("[0-9]+", text))))
        if sizes[0] >= MIN_SIZE and sizes[-1] <= MAX_SIZE:
            return tuple(sizes)
    raise CommandError(
        f"--sizes must be sides from {MIN_SIZE} to {MAX_SIZE}, like 10,13,16, not {text!r:.40}"
    )
