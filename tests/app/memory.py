"""The app's stores in memory: the web app's own, and for people one that holds more than one."""

from kropki.app.people.store import Person, Profile
from kropki.standalone.collection_store import BrowserCollectionStore
from kropki.standalone.game_store import BrowserGameStore
from kropki.standalone.learning_store import BrowserLearningStore
from kropki.standalone.storage import Storage
from kropki.standalone.study_store import BrowserStudyStore


def memory_stores():
    storage, people = Storage(MemoryDatabase(), lambda saved: None), MemoryPeople()
    return (
        RatedGames(storage, people),
        people,
        BrowserLearningStore(storage),
        BrowserStudyStore(storage),
        BrowserCollectionStore(storage),
    )


class MemoryDatabase(dict):
    """In the place of IndexedDB."""

    async def read(self, first, last):
        if first == last:
            return {first: self[first]} if first in self else {}
        return {key: text for key, text in self.items() if first <= key <= last}

    async def write(self, values, expected):
        if any(self.get(key) != text for key, text in expected.items()):
            return False
        self.update(values)
        for key in [key for key, text in values.items() if text is None]:
            del self[key]
        return True


class RatedGames(BrowserGameStore):
    def __init__(self, storage, people):
        super().__init__(storage, lambda game, version: None)
        self._people = people

    async def append(self, change):
        if await self.events_after(change.table.id, change.table.version - len(change.events)):
            return False
        for listener in change.on_end:
            listener(self._people)
        return await super().append(change)


class MemoryPeople:
    def __init__(self):
        self._people = {}

    async def add(self, visitor):
        self._people[visitor] = Person()
        return visitor

    async def profile(self, visitor):
        person = self._people.get(visitor)
        return person and Profile(visitor, person.name, person.rating, person.rated_games)

    async def rename(self, visitor, name):
        self._people[visitor] = self._people[visitor]._replace(name=name)

    async def owners(self, names):
        return {}

    async def any_deleted(self, visitors):
        return False

    async def ranking(self, limit):
        rated = [await self.profile(v) for v, p in self._people.items() if p.rating is not None]
        return sorted(rated, key=lambda profile: -profile.rating)[:limit]

    def lock_people(self, ids):
        return {visitor: self._people[visitor] for visitor in ids}

    def update_person(self, visitor, person):
        self._people[visitor] = person
