"""A host for the app in which the test decides when time passes, and what the engine does."""

import asyncio
import math
import pickle
from functools import partial
from itertools import count

from kropki import engine_jobs
from kropki.app.application import App
from kropki.app.host import Host
from kropki.app.tasks import BackgroundTasks
from kropki.coach.analyser import analyse
from kropki.records.native import from_data
from kropki.records.replay import position
from kropki.rules.move import Move

AGREEABLE_LEVEL = 1
"""The only level at which the fake engine accepts an offer to finish."""
PLAYOUTS = 300


def last_free_point(task):
    sheet = position(from_data(task.record)).sheet
    return Move(sheet.point(max(cell for cell in sheet.cells() if not sheet.control[cell])))


class FakeClock:
    def __init__(self):
        self.seconds, self._calls = 0.0, count()

    def now(self):
        return self.seconds

    def unix_time(self):
        """Never the same twice, so that lists have one order."""
        return 1_800_000_000 + self.seconds + next(self._calls) / 1000


class InlineWorkers:
    async def run(self, caller, job, *args):
        """Pickled both ways, as for another process."""
        job, args = pickle.loads(pickle.dumps((job, args)))
        return pickle.loads(pickle.dumps(job(*args)))

    async def run_on_table(self, caller, work, *, slow):
        return work()


class FakeEngine:
    """It plays the last free point. Its analysis is real, but counts playouts and not seconds."""

    capacity = 1

    def __init__(self):
        self.pick = last_free_point
        self.held = False
        """While this is set, no search ends unless it is stopped."""
        self._searches = set()

    @property
    def blocked(self):
        return sum(self.held and not stop.is_set() for stop in self._searches)

    async def choose(self, caller, task, seconds, stop):
        await self._search(stop)
        return self.pick(task)

    async def accepts_finish(self, caller, task, stop):
        return task.level == AGREEABLE_LEVEL

    async def analyse(self, caller, job, *args):
        def by_playouts(referee, effort, seed):
            return analyse(referee, effort._replace(seconds=math.inf, playouts=PLAYOUTS), seed)

        await self._search(asyncio.Event())
        return job(by_playouts, *args)

    async def analyse_live(self, caller, question, seconds, stop):
        await self._search(stop)
        return engine_jobs.analyse_live(caller, question, 0, stop)

    async def _search(self, stop):
        self._searches.add(stop)
        try:
            while self.held and not stop.is_set():  # noqa: ASYNC110
                await asyncio.sleep(0.001)
        finally:
            self._searches.remove(stop)


class FakeHost:
    """Each call returns once the background work that it caused is done."""

    def __init__(self, portal, games, people, learning, studies, collections, register):
        self._portal, self.register = portal, register
        self.games, self.people, self.learning = games, people, learning
        self.studies, self.collections = studies, collections
        self.clock, self.engine, self.workers = FakeClock(), FakeEngine(), InlineWorkers()
        self.pages = {}
        """Each open page, by its watcher."""
        self.tasks = BackgroundTasks()
        self.app = self.new_app()

    def new_app(self):
        host = Host(self.clock, self.engine, self.workers, self.tasks)
        return App(host, self.games, self.people, self.learning, self.studies, self.collections)

    def call(self, function, *args, **named):
        try:
            return self._portal.call(partial(function, *args, **named))
        finally:
            self.settle()

    def settle(self):
        async def until_idle():
            async with asyncio.timeout(600):
                while len(self.tasks.running) > self.engine.blocked:  # noqa: ASYNC110
                    await asyncio.sleep(0.001)

        self._portal.call(until_idle)
        for watcher, page in self.pages.items():
            while not watcher.outbox.empty():
                page.take(watcher.outbox.get_nowait())

    def skip(self, seconds):
        self.clock.seconds += seconds
        self.call(self.app.scheduler.tick)

    def release_engine(self):
        self.engine.held = False
        self.settle()

    def stop(self):
        self._portal.call(self.tasks.stop)

    def restart(self):
        """Only the stores and the clock survive."""
        self.stop()
        self.app = self.new_app()
        self.call(self.app.scheduler.recover)
