"""All the app's stores, in memory. Values pass through JSON, as they would through a database."""

import json

from kropki.app.games.store import summary_of
from kropki.app.games.table.events import event_data
from kropki.app.people.store import Person, Profile


def _copy(value):
    return json.loads(json.dumps(value))


class MemoryGames:
    def __init__(self, people):
        self._people = people
        self._tables, self._events, self._summaries, self._members = {}, {}, {}, {}

    async def create(self, change):
        table = change.table
        if table.id in self._tables:
            return False
        self._tables[table.id], self._events[table.id] = table.settings.model_dump(mode="json"), []
        return await self.append(change)

    async def append(self, change):
        game, events = change.table.id, self._events[change.table.id]
        if len(events) + len(change.events) != change.table.version:
            return False
        for listener in change.on_end:
            listener(self._people)
        events += map(event_data, change.events)
        self._summaries[game] = _copy(summary_of(change.table)) | {"updated": change.updated}
        self._members[game] = change.table.members
        return True

    async def load(self, game):
        return _copy([self._tables[game], self._events[game]]) if game in self._tables else None

    async def events_after(self, game, version):
        return _copy(self._events[game][version:])

    async def due(self, now):
        times = {game: summary["due"] for game, summary in self._summaries.items()}
        return [game for game, due in times.items() if due is not None and due <= now]

    async def count(self, query):
        return len(await self.listings(query))

    async def listings(self, query):
        rows = [
            (game, summary["updated"], summary["listing"])
            for game, summary in self._summaries.items()
            if summary["status"] in query.statuses
            and game not in query.excluding
            and (query.member is None or query.member in self._members[game])
            and (self._tables[game]["public"] or not query.public_only)
            and (self._tables[game]["rated"] or not query.rated_only)
        ]
        return sorted(rows, key=lambda row: -row[1])[query.offset :][: query.limit]

    async def replace_summary(self, table):
        if self._summaries[table.id]["version"] == table.version:
            self._summaries[table.id] |= _copy(summary_of(table))

    async def touch(self, games, updated):
        for game in games:
            self._summaries[game]["updated"] = updated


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

    async def ranking(self, limit):
        rated = [await self.profile(v) for v, p in self._people.items() if p.rating is not None]
        return sorted(rated, key=lambda profile: -profile.rating)[:limit]

    def lock_people(self, ids):
        return {visitor: self._people[visitor] for visitor in ids}

    def update_person(self, visitor, person):
        self._people[visitor] = person


class MemoryLearning:
    def __init__(self):
        self._reviews, self._exercises = {}, {}

    async def review(self, key):
        return self._reviews.get(key)

    async def put_review(self, key, review):
        self._reviews[key] = review

    async def swap_review_state(self, key, old, new):
        if self._reviews[key].state == old:
            self._reviews[key] = self._reviews[key]._replace(state=new)

    async def exercises(self, visitor, prefix):
        own = reversed(self._exercises.get(visitor, {}).values())
        return [e._replace(about=_copy(e.about)) for e in own if e.name.startswith(prefix)]

    async def put_exercise(self, visitor, exercise, field, limit):
        own = self._exercises.setdefault(visitor, {})
        if exercise.name not in own and len(own) >= limit:
            return False
        value = {field: getattr(exercise, field)}
        own[exercise.name] = own.get(exercise.name, exercise)._replace(**value)
        return True

    async def delete_exercise(self, visitor, name):
        self._exercises.get(visitor, {}).pop(name, None)
