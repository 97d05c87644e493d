"""Workers on a Ray cluster. Each of its machines needs the same version of Kropki."""

import logging
import os
import re
import socket
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import redirect_stdout
from importlib.metadata import version
from itertools import islice
from typing import Any

from kropki.arena.errors import MatchError
from kropki.arena.workers import Output, Task, Workers

RETRIES = 10
"""For a job whose worker was lost. A job that raises is not tried again."""
CONNECT_SECONDS = 5
RECOUNT_SECONDS = 5
"""How often the free cores are counted again, since machines may join at any time."""


class ClusterWorkers(Workers):
    def __init__(self, address: str) -> None:
        super().__init__()
        _check_address(address)
        # Under `uv run`, Ray would upload the current folder and install it on every machine.
        os.environ.setdefault("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")
        import ray

        self._ray: Any = ray
        self._max_threads = 0
        # Ray prints news of lost machines, which must not get into a command's --json.
        self.enter_context(redirect_stdout(sys.stderr))
        self.callback(ray.shutdown)
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except (ConnectionError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
            self.close()
            raise MatchError(f"cannot join the Ray cluster at {address}: {error}") from None

    def run(
        self, job: Callable[[Task], Output], tasks: Iterable[Task], threads: int = 1
    ) -> Generator[Output, None, None]:
        ray, waiting, our_version = self._ray, iter(tasks), version("kropki")
        # If the cluster once had a machine with enough cores, wait for it to come back.
        if threads > self._max_threads and self._slots(threads) < 1:
            raise MatchError(f"no machine of the Ray cluster has {threads} cores for a game")
        self._max_threads = max(self._max_threads, threads)
        remote = ray.remote(num_cpus=threads, max_retries=RETRIES)(_run_job)
        # The job holds the weights, so it is sent once and not with every task.
        stored_job, running = ray.put(job), list[Any]()
        try:
            while True:
                room = max(0, max(1, self._slots(threads)) - len(running))
                running += [
                    remote.remote(stored_job, task, our_version) for task in islice(waiting, room)
                ]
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

    def _slots(self, threads: int) -> int:
        machines = (node for node in self._ray.nodes() if node["Alive"])
        return sum(int(node["Resources"].get("CPU", 0)) // threads for node in machines)


def _run_job(job: Callable[[Task], Output], task: Task, wanted: str) -> Output:
    if (found := version("kropki")) != wanted:
        raise MatchError(f"{socket.gethostname()} has Kropki {found}, and this machine {wanted}")
    return job(task)


def _check_address(address: str) -> None:
    """Ray itself would wait for minutes at an address where nobody listens."""
    if address == "auto":
        return
    found = re.fullmatch(r"\[?([\w.:-]+?)\]?:([0-9]{1,5})", address)
    if not found:
        raise MatchError(f"--ray must be HOST:PORT or auto, not {address!r:.60}")
    try:
        socket.create_connection((found[1], int(found[2])), CONNECT_SECONDS).close()
    except (OSError, OverflowError, UnicodeError) as error:
        raise MatchError(f"no Ray cluster answers at {address}: {error}") from None
