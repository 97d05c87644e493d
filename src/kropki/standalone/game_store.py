"""The app's `GameStore`, in the browser's storage. docs/web-app.md has the keys."""

import json
from collections.abc import Callable, Collection

from kropki.app.fields import Json
from kropki.app.games.store import Change, GameQuery, summary_of
from kropki.app.games.table.events import event_data
from kropki.app.games.table.loading import DamagedGameError
from kropki.app.games.table.state import Table
from kropki.app.stored import parsed
from kropki.standalone.storage import Storage


class BrowserGameStore:
    """It calls no listener of a game's end, as those are for ratings, which need a server."""

    def __init__(self, storage: Storage, announce: Callable[[str, int], None]) -> None:
        """`announce` tells the other tabs a game's id and its new version."""
        self._storage, self._announce = storage, announce

    async def create(self, change: Change) -> bool:
        table = change.table
        settings = table.settings.model_dump(mode="json", exclude_defaults=True)
        values = _changed(change) | {f"settings/{table.id}": json.dumps(settings)}
        return await self._storage.write(table.id, values, {f"game/{table.id}": None})

    async def append(self, change: Change) -> bool:
        table = change.table
        stored = await self._replace(table.id, table.version - len(change.events), _changed(change))
        if stored:
            self._announce(table.id, table.version)
        return stored

    async def load(self, game_id: str) -> tuple[Json, list[Json]] | None:
        settings = await self._storage.get(f"settings/{game_id}")
        if settings is None:
            return None
        return parsed(settings), await self.events_after(game_id, 0)

    async def events_after(self, game_id: str, version: int) -> list[Json]:
        latest = (await self._summary(game_id)).get("version")
        if not isinstance(latest, int):
            raise DamagedGameError(game_id, version + 1)
        if latest <= version:
            return []
        first, last = _event_key(game_id, version + 1), _event_key(game_id, latest)
        found = await self._storage.between(first, last)
        for number in range(version + 1, latest + 1):
            if _event_key(game_id, number) not in found:
                raise DamagedGameError(game_id, number)
        return [parsed(event) for event in found.values()]

    async def due(self, now: float) -> list[str]:
        times = await self._storage.under("due/")
        return [game_id for game_id, text in times.items() if parsed(text).get("at", now) <= now]

    async def count(self, query: GameQuery) -> int:
        return len(await self.listings(query))

    async def listings(self, query: GameQuery) -> list[tuple[str, float, Json]]:
        games = {key: parsed(text) for key, text in (await self._storage.under("game/")).items()}
        found = [
            (game_id, game["updated"], game["listing"])
            for game_id, game in games.items()
            if game.get("status") in query.statuses
            and game_id not in query.excluding
            and (query.member is None or query.member in game["members"])
            and (game["public"] or not query.public_only)
            and (game["rated"] or not query.rated_only)
        ]
        return sorted(found, key=lambda row: -row[1])[query.offset :][: query.limit]

    async def inbox(self, visitor: str) -> list[tuple[str, float, Json]]:
        """Nobody can keep a seat for the web app's only visitor, and their games are few."""
        return await self.listings(GameQuery(["open", "live"], visitor))

    async def replace_summary(self, table: Table) -> None:
        updated = (await self._summary(table.id))["updated"]
        await self._replace(table.id, table.version, _summarised(table, updated))

    async def touch(self, game_ids: Collection[str], updated: float) -> None:
        for game_id in game_ids:
            game: Json = await self._summary(game_id) | {"updated": updated}
            await self._replace(game_id, game["version"], {f"game/{game_id}": json.dumps(game)})

    async def _summary(self, game_id: str) -> Json:
        return parsed(await self._storage.get(f"game/{game_id}") or "")

    async def _replace(self, game_id: str, version: int, values: dict[str, str | None]) -> bool:
        """Unless another tab has moved the game on from that version."""
        key = f"game/{game_id}"
        before = await self._storage.get(key)
        if parsed(before or "").get("version") != version:
            return False
        return await self._storage.write(game_id, values, {key: before})


def _event_key(game_id: str, number: int) -> str:
    return f"event/{game_id}/{number:07}"


def _changed(change: Change) -> dict[str, str | None]:
    table = change.table
    numbered = enumerate(change.events, table.version - len(change.events) + 1)
    events = {_event_key(table.id, n): json.dumps(event_data(event)) for n, event in numbered}
    return _summarised(table, change.updated) | events


def _summarised(table: Table, updated: float) -> dict[str, str | None]:
    game = summary_of(table) | {"updated": updated, "members": sorted(table.members)}
    game |= {"public": table.public, "rated": table.rated}
    # The scheduler asks each second what is due, and should not read every game for that.
    due = game.pop("due")
    return {
        f"game/{table.id}": json.dumps(game),
        f"due/{table.id}": None if due is None else json.dumps({"at": due}),
    }
