"""The features, wired to each other and to their host."""

from kropki.app.games.actions import Games
from kropki.app.games.computers import Computers
from kropki.app.games.ending import rate_game
from kropki.app.games.lists import GameLists
from kropki.app.games.scheduler import Scheduler
from kropki.app.games.store import GameStore
from kropki.app.games.table_service import TableService
from kropki.app.host import Clock, Engine, Workers
from kropki.app.learning.mistakes import Mistakes
from kropki.app.learning.overlays import Overlays
from kropki.app.learning.progress import Progress
from kropki.app.learning.reviews import Reviews
from kropki.app.learning.store import LearningStore
from kropki.app.people.store import PeopleStore
from kropki.app.tasks import BackgroundTasks


class App:
    """Its host says who is calling, runs `scheduler`, and in the end stops `tasks`."""

    def __init__(
        self,
        games: GameStore,
        people: PeopleStore,
        learning: LearningStore,
        clock: Clock,
        engine: Engine,
        workers: Workers,
    ) -> None:
        self.people, self.tasks = people, BackgroundTasks()

        self.tables = TableService(games, clock, workers, end_listeners=[rate_game])
        self.computers = Computers(self.tables, engine, self.tasks)
        self.tables.on_change = self.computers.follow
        self.games = Games(self.tables, games, people, self.computers, workers)
        self.lists = GameLists(self.tables, games, people)
        self.scheduler = Scheduler(self.tables, games, self.lists, self.computers, self.tasks)

        self.progress = Progress(learning, clock)
        self.overlays = Overlays(self.games, engine, workers)
        self.mistakes = Mistakes(learning, self.progress, self.games, engine, workers)
        self.reviews = Reviews(
            learning, self.progress, self.mistakes, self.games, engine, workers, self.tasks
        )
