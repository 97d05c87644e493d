"""Exporting and importing. An import only adds, so one that was cut short can be made again."""

import json
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from kropki.app.backup import games, mistakes
from kropki.app.backup.file import SavedGame, SavedMistakes, entry_text, read_backup, write_backup
from kropki.app.backup.studies import StudyImport, saved_study
from kropki.app.errors import DamagedDataError, Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.games.actions import Games
from kropki.app.games.lists import GameLists
from kropki.app.games.store import Change, GameQuery
from kropki.app.games.table.events import Event
from kropki.app.games.table.loading import DamagedGameError
from kropki.app.games.table.state import Table
from kropki.app.host import Host
from kropki.app.learning.progress import Progress
from kropki.app.learning.store import Exercise, keep_record, load_review
from kropki.app.limits import MAX_BACKUP_ENTRIES
from kropki.app.studies.service import Studies
from kropki.records.errors import RecordError
from kropki.records.files import MAX_FILE_BYTES
from kropki.records.json_text import share_of_limits
from kropki.rules.messages import Message

_FAULTS_SHOWN = 5


@dataclass
class Backups:
    """Answers are JSON text."""

    host: Host
    games: Games
    lists: GameLists
    progress: Progress
    studies: Studies

    async def export(self, visitor: str, after: str = "") -> str:
        """The `file`, and how many `damaged` entries it lacks.

        If one file cannot hold everything, `next` is the `after` that gives the following one.
        """
        profile = await self.games.people.profile(visitor)
        name, exercises = profile.name if profile else "", await self.progress.exercises(visitor)
        solved = [
            entry_text({"name": exercise["name"], "added": exercise["added"]})
            for exercise in exercises
            if exercise["solved"] and exercise["name"].startswith(("lesson:", "puzzle:"))
        ]
        entries: dict[str, list[str]] = {"games": [], "mistakes": [], "studies": []}
        full = _share(write_backup(name, solved, [], [], [""]))
        damaged, last, following = 0, "", None
        async for key, text in self._entries(visitor, exercises, after):
            if text is None:
                damaged += 1
            elif (full := full + _share(text + ",\n")) > 1 and last:
                following = last
                break
            else:
                entries[key.partition(":")[0]].append(text)
            last = key
        file = write_backup(name, solved, **entries)
        return json.dumps({"file": file, "damaged": damaged, "next": following})

    async def restore(self, visitor: str, content: bytes) -> str:
        """How many games were `added`, `continued` and `known`; the new `exercises` and `studies`.

        An entry with a bad record is `skipped`, so that it does not cost the person all the others.
        The first few `faults` say why.
        """
        backup = await self.host.workers.run(visitor, read_backup, content)
        counts = Counter(added=0, continued=0, known=0, exercises=0, studies=0)
        faults: list[Message] = []
        profile = await self.games.people.profile(visitor)
        if profile and backup.name and not profile.name:
            await self.games.people.rename(visitor, backup.name)
        for index, game in enumerate(backup.games):
            with _noting(faults, f"games[{index}]"):
                counts[await self._restore_game(visitor, game)] += 1
        exercises = [Exercise(entry.name, True, None, entry.added) for entry in backup.solved]
        for index, saved in enumerate(backup.mistakes):
            with _noting(faults, f"mistakes[{index}]"):
                exercises += await self._restore_record(visitor, saved)
        counts["exercises"] = await self.progress.merge(visitor, exercises)
        studies = StudyImport(self.studies, visitor, await self.studies.store.owned_by(visitor))
        for index, study in enumerate(backup.studies):
            with _noting(faults, f"studies[{index}]"):
                counts["studies"] += await studies.add(study)
        shown = [fault.data() for fault in faults[:_FAULTS_SHOWN]]
        return json.dumps({**counts, "skipped": len(faults), "faults": shown})

    async def _entries(
        self, visitor: str, exercises: list[Json], after: str
    ) -> AsyncIterator[tuple[str, str | None]]:
        """Each entry's text, or None if it is damaged, in the order of keys that never change."""
        listings = await self.lists.find(GameQuery(["live", "over"], visitor))
        for listing in sorted(listings, key=lambda listing: listing["id"]):
            key = f"games:{listing['id']}"
            if key > after and (stored := await self._load(listing["id"])):
                job = games.saved_game
                yield key, await self.host.workers.run(visitor, job, visitor, listing, *stored)
        by_review = defaultdict(list)
        for exercise in exercises:
            if exercise["about"] and exercise["name"].startswith("mistake:"):
                by_review[exercise["name"].split(":")[1]].append(exercise)
        for review, puzzles in sorted(by_review.items()):
            if (key := f"mistakes:{review}") > after:
                try:
                    record, _ = await load_review(self.progress.store, review)
                except (RefusedError, DamagedDataError):
                    yield key, None
                else:
                    save = mistakes.saved_mistakes
                    yield key, await self.host.workers.run(visitor, save, record, puzzles)
        for study_id in sorted(study.id for study in await self.studies.store.owned_by(visitor)):
            if (key := f"studies:{study_id}") > after:
                try:
                    if found := await self.studies.store.load(study_id):
                        yield key, await self.host.workers.run(visitor, saved_study, *found)
                except DamagedDataError:
                    yield key, None

    async def _restore_game(self, visitor: str, game: SavedGame) -> str:
        """A game that has gone on differently here and in the file is kept both ways."""
        run, clock = self.host.workers.run, self.host.clock
        game_id: str | None = game.id
        while game_id:
            table_id = games.translate_id(game_id, visitor)
            if stored := await self._load(table_id):
                game_id = await run(visitor, games.id_for_copy, game, game_id, stored[1])
                if not game_id:
                    break
            times = clock.now(), clock.unix_time()
            change = await run(visitor, games.new_table, game, table_id, visitor, *times)
            if not stored:
                if change.table.status == "live":
                    await self.games.check_table_limit(visitor)
                return "added" if await self.games.store.create(change) else "known"
            if await self._continue(visitor, change):
                return "continued"
        return "known"

    async def _continue(self, visitor: str, change: Change) -> bool:
        events: list[Event] = []

        def decide(table: Table, now: float) -> list[Event]:
            events[:] = games.continuation(change, visitor, table, now)
            return events

        try:
            return await self.games.tables.change(
                change.table.id, decide, lambda table, now: bool(events), visitor
            )
        except RefusedError as refusal:
            if refusal.code in (Refusal.NO_GAME, Refusal.DAMAGED):
                return False
            raise

    async def _restore_record(self, visitor: str, saved: SavedMistakes) -> list[Exercise]:
        record, exercises = await self.host.workers.run(visitor, mistakes.read_mistakes, saved)
        await keep_record(self.progress.store, record)
        return exercises

    async def _load(self, table_id: str) -> tuple[Json, list[Json]] | None:
        """A table that lacks an event comes with no settings and no events."""
        try:
            return await self.games.store.load(table_id)
        except DamagedGameError:
            return {}, []


def _share(text: str) -> float:
    """At most what part of a file this text takes, by whichever limit it comes nearest to."""
    return max(len(text.encode()) / MAX_FILE_BYTES, share_of_limits(text), 1 / MAX_BACKUP_ENTRIES)


@contextmanager
def _noting(faults: list[Message], place: str) -> Iterator[None]:
    try:
        yield
    except RecordError as error:
        faults.append(error.message.at(place))
