"""What a person can do with their collection. Workers do all that grows with its size."""

import asyncio
import json
from functools import cache
from typing import Annotated

from pydantic import Field

from kropki.app.collection.exporting import in_parts, write_part
from kropki.app.collection.importing import ID_LENGTH, Imported, import_batch
from kropki.app.collection.shape_search import Games, Match, find_shape, tally
from kropki.app.collection.shapes import Shape
from kropki.app.collection.store import CollectionStore, StoredGame
from kropki.app.collection.summary import PAGE, Page, Search, Summary, matching, read_summaries
from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Body, Json
from kropki.app.host import Host
from kropki.app.limits import MAX_COLLECTED_GAMES, MAX_COLLECTION_MB
from kropki.app.studies.files import open_file
from kropki.app.tasks import KeyedLocks
from kropki.app.tokens import new_id

GameId = Annotated[str, Field(pattern=f"^[0-9]{{{ID_LENGTH}}}$")]
_GAMES_A_JOB = 2000
"""Of a search by shape, so that other people's jobs get their turns, and memory stays small."""


class Question(Body):
    search: Search = Search()
    shape: Shape | None = None
    page: Page = 0


class Removal(Body):
    search: Search
    count: int
    """How many games the person saw that it finds."""


class Collections:
    def __init__(self, host: Host, store: CollectionStore) -> None:
        self._run, self._store = host.workers.run, store
        self._locks = KeyedLocks()

    async def add(self, visitor: str, batch: bytes, key: str | None) -> str:
        """Import a batch. Every try of one request gives the same report."""
        upload = key or new_id()
        imported = await self._run(visitor, import_batch, batch, upload)
        # Of two copies of a game in one batch, the first is kept.
        games = {game.id: game for game in reversed(imported.games)}
        async with self._locks.of(visitor):
            known = read_summaries(await self._store.summaries(visitor, list(games)))
            for summary in known:
                games.pop(summary.id, None)
            await self._store_within_limits(visitor, list(games.values()))
        added = len(games) + sum(summary.upload == upload for summary in known)
        left_out = _with_other_notes(imported, known)
        report = {"added": added, "duplicates": len(imported.games) - added - len(left_out)}
        failures = {"failed": imported.failed + len(left_out), "faults": imported.faults + left_out}
        return json.dumps(report | failures | {"batches": imported.batches})

    async def _store_within_limits(self, visitor: str, games: list[StoredGame]) -> None:
        if not games:
            return
        count, size = await self._store.usage(visitor)
        size += sum(len(game.record) for game in games)
        if count + len(games) > MAX_COLLECTED_GAMES or size > MAX_COLLECTION_MB * 2**20:
            limits = {"games": MAX_COLLECTED_GAMES, "size": MAX_COLLECTION_MB}
            raise RefusedError(Refusal.COLLECTION_FULL, **limits)
        await self._store.add(visitor, games)

    async def search(self, visitor: str, question: Question) -> Json:
        """A page of the games found, and what the whole collection holds."""
        summaries = await self._store.summaries(visitor)
        if not question.shape:
            return await self._run(visitor, _list, summaries, question)
        overview, games = await self._run(visitor, _to_search, summaries, question.search)
        matches = await self._find_shape(visitor, question.shape, games)
        ids = [game_id for game_id in games if game_id in matches][question.page * PAGE :][:PAGE]
        shown = matching(read_summaries(await self._store.summaries(visitor, ids)), Search())
        return overview | {
            "count": len(matches),
            "games": [
                game.listing() | {"depth": matches[game.id].depth, "box": matches[game.id].box}
                for game in shown
            ],
            "continuations": tally(list(matches.values())),
        }

    async def _find_shape(self, visitor: str, shape: Shape, games: Games) -> dict[str, Match]:
        """Each part's indexes are read while the part before it is searched."""

        async def read(part: list[str]) -> list[bytes]:
            stored = (
                await self._store.contents(visitor, "shapes", part[0], part[-1]) if part else {}
            )
            return [stored.get(game_id, b"") for game_id in part]

        ids, matches = sorted(games), dict[str, Match]()
        indexes = await read(ids[:_GAMES_A_JOB])
        while ids:
            part, ids = {game: games[game] for game in ids[:_GAMES_A_JOB]}, ids[_GAMES_A_JOB:]
            search = self._run(visitor, find_shape, shape, part, indexes)
            found, indexes = await asyncio.gather(search, read(ids[:_GAMES_A_JOB]))
            matches |= found
        return matches

    async def open(self, visitor: str, game_id: str) -> str:
        """Its record and warnings, as the study board gets them from a file."""
        records = await self._store.contents(visitor, "record", game_id, game_id)
        if not records:
            raise RefusedError(Refusal.NOT_COLLECTED)
        return await self._run(visitor, open_file, records[game_id], 1, "utf-8", 0)

    async def remove(self, visitor: str, game_id: str) -> None:
        await self._store.remove(visitor, [game_id])

    async def remove_found(self, visitor: str, removal: Removal) -> None:
        summaries = await self._store.summaries(visitor)
        _, games = await self._run(visitor, _to_search, summaries, removal.search)
        # A second try finds no games, and so is not refused.
        if games and len(games) != removal.count:
            raise RefusedError(Refusal.COLLECTION_CHANGED)
        await self._store.remove(visitor, list(games))

    async def export(self, visitor: str, part: int) -> bytes:
        """One of the zips that together hold the collection, counting from 0."""
        games = await self._run(visitor, _part, await self._store.summaries(visitor), part)
        if not games:
            raise RefusedError(Refusal.COLLECTION_CHANGED)
        records = await self._store.contents(visitor, "record", games[0].id, games[-1].id)
        return await self._run(visitor, write_part, games, records)


def _with_other_notes(imported: Imported, known: list[Summary]) -> list[Json]:
    """A message for each duplicate whose notes are not those of the copy that is kept."""
    copies = read_summaries(game.summary for game in imported.games)
    kept = {game.id: game.notes for game in [*reversed(copies), *known]}
    pairs = zip(copies, imported.if_skipped, strict=True)
    return [message for game, message in pairs if game.notes not in ("", kept[game.id])]


def _overview(games: list[Summary]) -> Json:
    sheets = {game.sheet for game in games}
    return {"total": len(games), "sheets": sorted(sheets, key=_sides)}


@cache
def _sides(sheet: str) -> tuple[int, int]:
    width, height = sheet.split("×")
    return int(width), int(height)


def _list(summaries: list[str], question: Question) -> Json:
    games = read_summaries(summaries)
    found = matching(games, question.search)
    shown = [game.listing() for game in found[question.page * PAGE :][:PAGE]]
    return _overview(games) | {"count": len(found), "games": shown, "parts": len(in_parts(games))}


def _to_search(summaries: list[str], search: Search) -> tuple[Json, Games]:
    games = read_summaries(summaries)
    return _overview(games), {
        game.id: (*_sides(game.sheet), game.winners if len(game.winners) < len(game.names) else ())
        for game in matching(games, search)
    }


def _part(summaries: list[str], number: int) -> list[Summary]:
    parts = in_parts(read_summaries(summaries))
    return parts[number] if number < len(parts) else []
