"""All the app's stores, in memory. Values pass through JSON, as they would through a database."""

import json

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
        if len(events) + len(change.events) != change.summary.version:
            return False
        if change.on_end:
            change.on_end(self._people)
        events += map(event_data, change.events)
        self._summaries[game] = change.summary._replace(listing=_copy(change.summary.listing))
        self._members[game] = change.table.members
        return True

    async def load(self, game):
        return _copy([self._tables[game], self._events[game]]) if game in self._tables else None

    async def events_after(self, game, version):
        return _copy(self._events[game][version:])

    async def due(self, now):
        return [game for game, s in self._summaries.items() if s.due is not None and s.due <= now]

    async def count(self, member, statuses, *, rated_only):
        games = await self.listings(statuses, member=member)
        return sum(self._tables[game]["rated"] or not rated_only for game, _, _ in games)

    async def listings(
        self, statuses, *, member=None, public_only=False, excluding=(), limit=None, offset=0
    ):
        rows = [
            (game, summary.updated, summary.listing)
            for game, summary in self._summaries.items()
            if summary.status in statuses
            and game not in excluding
            and (member is None or member in self._members[game])
            and (self._tables[game]["public"] or not public_only)
        ]
        return sorted(rows, key=lambda row: -row[1])[offset:][:limit]

    async def replace_summary(self, game, summary):
        if self._summaries[game].version == summary.version:
            self._summaries[game] = summary

    async def touch(self, games, updated):
        for game in games:
            self._summaries[game] = self._summaries[game]._replace(updated=updated)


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
