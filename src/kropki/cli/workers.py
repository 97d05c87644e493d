"""The options that say where games are played."""

import signal
import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

from typer import Option

from kropki.cli.terminal import CommandError

if TYPE_CHECKING:
    from kropki.arena.workers import Workers

MAX_PROCESSES = 61
"""Windows allows no more in one pool."""
Parallel = Annotated[
    int | None, Option(min=1, max=MAX_PROCESSES, help="Games to play at once on this machine.")
]
Ray = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Play the games on this Ray cluster, one for each free core."),
]


def open_workers(parallel: int | None, ray: str | None, default: int = 1) -> "Workers":
    from kropki.arena.cluster import ClusterWorkers
    from kropki.arena.workers import LocalWorkers

    # Leaving by an exception ends the workers and the external engines too.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    if ray is None:
        return LocalWorkers(parallel or default)
    if parallel is not None:
        raise CommandError("give either --parallel or --ray")
    need_extra("cluster", "--ray", "ray")
    return ClusterWorkers(ray)


def need_extra(extra: str, user: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise CommandError(
            f"{user} needs the extra `{extra}`: in a clone, run `uv sync --extra {extra}` "
            f'or `pip install ".[{extra}]"`'
        )
