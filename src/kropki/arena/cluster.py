"""Workers on a Ray cluster. Each of its machines needs the same version of Kropki."""

import logging
import os
import re
import socket
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, redirect_stdout
from importlib.metadata import version
from itertools import islice
from typing import Any

from kropki.arena.errors import MatchError
from kropki.arena.workers import Outcome, Task, Workers

RETRIES = 10
"""Of a job whose worker was lost. A job that fails by itself is not tried again."""
KNOCK_SECONDS = 5
RECOUNT_SECONDS = 5
"""Machines may join while the work goes on."""


class ClusterWorkers(Workers):
    def __init__(self, address: str) -> None:
        _knock(address)
        # Under `uv run`, Ray would upload the current folder and install it on every machine.
        os.environ.setdefault("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")
        import ray

        self._ray: Any = ray
        self._cleanup, self._most_threads = ExitStack(), 0
        # Ray prints news of lost machines, which must not get into a command's --json.
        self._cleanup.enter_context(redirect_stdout(sys.stderr))
        self._cleanup.callback(ray.shutdown)
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except (ConnectionError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
            self.close()
            raise MatchError(f"cannot join the Ray cluster at {address}: {error}") from None

    def run(
        self, job: Callable[[Task], Outcome], tasks: Iterable[Task], threads: int = 1
    ) -> Generator[Outcome, None, None]:
        ray, waiting, ours = self._ray, iter(tasks), version("kropki")
        # A cluster that has had such a machine is waited for.
        if threads > self._most_threads and self._places(threads) < 1:
            raise MatchError(f"no machine of the Ray cluster has {threads} cores for a game")
        self._most_threads = max(self._most_threads, threads)
        remote = ray.remote(num_cpus=threads, max_retries=RETRIES)(_run_job)
        # The job holds the weights, so it is sent once and not with every task.
        stored_job, running = ray.put(job), list[Any]()
        try:
            while True:
                room = max(0, max(1, self._places(threads)) - len(running))
                running += [remote.remote(stored_job, task, ours) for task in islice(waiting, room)]
                if not running:
                    return
                ended, running = ray.wait(running, timeout=RECOUNT_SECONDS)
                yield from ray.get(ended)
        except ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None) or error
            if isinstance(cause, MatchError):
                raise MatchError(str(cause)) from None
            raise MatchError(f"a job failed on the Ray cluster: {cause}") from None
        finally:
            for abandoned in running:
                ray.cancel(abandoned)

    def _places(self, threads: int) -> int:
        machines = (node for node in self._ray.nodes() if node["Alive"])
        return sum(int(node["Resources"].get("CPU", 0)) // threads for node in machines)

    def close(self) -> None:
        self._cleanup.close()


def _run_job(job: Callable[[Task], Outcome], task: Task, wanted: str) -> Outcome:
    if (found := version("kropki")) != wanted:
        raise MatchError(f"{socket.gethostname()} has Kropki {found}, and this machine {wanted}")
    return job(task)


def _knock(address: str) -> None:
    """Ray itself would wait for minutes at an address where nobody listens."""
    if address == "auto":
        return
    found = re.fullmatch(r"\[?([\w.:-]+?)\]?:([0-9]{1,5})", address)
    if not found:
        raise MatchError(f"--ray must be HOST:PORT or auto, not {address!r:.60}")
    try:
        socket.create_connection((found[1], int(found[2])), KNOCK_SECONDS).close()
    except (OSError, OverflowError, UnicodeError) as error:
        raise MatchError(f"no Ray cluster answers at {address}: {error}") from None
