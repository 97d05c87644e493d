"""The features, wired to each other and to their host."""

from kropki.app.backup.backups import Backups
from kropki.app.collection.service import Collections
from kropki.app.collection.store import CollectionStore
from kropki.app.games.actions import Games
from kropki.app.games.computers import Computers
from kropki.app.games.ending import rate_game
from kropki.app.games.lists import GameLists
from kropki.app.games.scheduler import Scheduler
from kropki.app.games.store import GameStore
from kropki.app.games.table_service import TableService
from kropki.app.host import Host
from kropki.app.learning.live_analysis import LiveAnalysis
from kropki.app.learning.mistakes import Mistakes
from kropki.app.learning.progress import Progress
from kropki.app.learning.reviews import Reviews
from kropki.app.learning.store import LearningStore
from kropki.app.people.store import PeopleStore
from kropki.app.studies.service import Studies
from kropki.app.studies.store import StudyStore


class App:
    """The program that hosts it must find out who each caller is, and run the `scheduler`."""

    def __init__(
        self,
        host: Host,
        games: GameStore,
        people: PeopleStore,
        learning: LearningStore,
        studies: StudyStore,
        collections: CollectionStore,
    ) -> None:
        self.people = people
        self.studies = Studies(host, studies)
        self.collections = Collections(host, collections)

        self.tables = TableService(host, games, end_listeners=[rate_game])
        self.computers = Computers(host, self.tables)
        self.tables.on_change = self.computers.follow
        self.games = Games(host, games, people, self.tables, self.computers)
        self.lists = GameLists(host, games, people, self.tables)
        self.scheduler = Scheduler(host, games, self.tables, self.lists, self.computers)

        self.progress = Progress(host, learning)
        self.mistakes = Mistakes(host, learning, self.games, self.progress)
        self.reviews = Reviews(host, learning, self.games, self.progress, self.mistakes)
        self.analysis = LiveAnalysis(host, self.games, self.computers)
        self.computers.on_search = self.analysis.make_way
        self.backups = Backups(host, self.games, self.lists, self.progress, self.studies)
