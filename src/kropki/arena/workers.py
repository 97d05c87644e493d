"""Where the games of a match are played: in this process, or in several on this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from multiprocessing.connection import Connection

from kropki.arena.errors import MatchError
from kropki.arena.game import Played, play_game
from kropki.arena.plan import Plan
from kropki.arena.process import kill_descendants


def play_games(plan: Plan, numbers: Iterable[int], parallel: int) -> Generator[Played, None, None]:
    """Games as they end. Closing the generator abandons those that are under way."""
    if parallel == 1:
        yield from (play_game(plan, number) for number in numbers)
        return
    # Forking is unsafe beside threads, and Windows lacks it.
    context = multiprocessing.get_context("spawn")
    workers_end, lifeline = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(parallel, context, _start_worker, (workers_end,))
    waiting = iter(numbers)
    running: set[Future[Played]] = set()
    try:
        while True:
            for number in islice(waiting, parallel - len(running)):
                running.add(pool.submit(play_game, plan, number))
            if not running:
                return
            ended, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in ended)
    except BrokenProcessPool:
        raise MatchError("a process that played the match's games has died") from None
    finally:
        lifeline.close()
        pool.shutdown()
        workers_end.close()


def _start_worker(lifeline: Connection) -> None:
    # Ctrl+C reaches every process at the terminal, and the match answers for all.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_match, args=(lifeline,), daemon=True).start()


def _end_with_the_match(lifeline: Connection) -> None:
    """The pipe closes when the match ends in any way, even by a kill."""
    try:
        lifeline.recv()
    except (EOFError, OSError):
        kill_descendants(os.getpid())
        os._exit(0)
