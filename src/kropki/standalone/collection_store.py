"""The app's `CollectionStore`, in the browser's storage."""

import base64
import json
from collections.abc import Sequence

from kropki.app.collection.store import Content, StoredGame, Usage
from kropki.app.errors import StoreError
from kropki.app.stored import parsed
from kropki.standalone.storage import Storage, Values

_PARTS = ("summary", "record", "shapes")
_FEW = 200
"""Looking up more games than this one by one is slower than reading all summaries."""


class BrowserCollectionStore:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    async def usage(self, visitor: str) -> Usage:
        return _usage(await self._storage.get(_key(visitor, "usage")))

    async def summaries(self, visitor: str, ids: Sequence[str] | None = None) -> list[str]:
        return list((await self._summaries(visitor, ids)).values())

    async def contents(
        self, visitor: str, kind: Content, first: str, last: str
    ) -> dict[str, bytes]:
        prefix = _key(visitor, kind, "")
        found = await self._storage.between(prefix + first, prefix + last)
        decode = base64.b64decode if kind == "shapes" else str.encode
        return {key.removeprefix(prefix): decode(text) for key, text in found.items()}

    async def add(self, visitor: str, games: Sequence[StoredGame]) -> None:
        values = {}
        for game in games:
            texts = game.summary, game.record.decode(), base64.b64encode(game.shapes).decode()
            for part, text in zip(_PARTS, texts, strict=True):
                values[_key(visitor, part, game.id)] = text
        absent = {_key(visitor, "summary", game.id): None for game in games}
        size = sum(len(game.record) for game in games)
        await self._write(visitor, values, absent, Usage(len(games), size))

    async def remove(self, visitor: str, ids: Sequence[str]) -> None:
        found = await self._summaries(visitor, ids)
        values = {_key(visitor, part, game_id): None for game_id in found for part in _PARTS}
        present = {_key(visitor, "summary", game_id): text for game_id, text in found.items()}
        size = sum(parsed(text).get("size", 0) for text in found.values())
        await self._write(visitor, values, present, Usage(-len(found), -size))

    async def _summaries(self, visitor: str, ids: Sequence[str] | None) -> dict[str, str]:
        prefix = _key(visitor, "summary", "")
        if ids is not None and len(ids) <= _FEW:
            return {i: text for i in ids if (text := await self._storage.get(prefix + i))}
        found = await self._storage.under(prefix)
        return found if ids is None else {i: found[i] for i in ids if i in found}

    async def _write(self, visitor: str, values: Values, expected: Values, change: Usage) -> None:
        key = _key(visitor, "usage")
        before = await self._storage.get(key)
        games, size = _usage(before)
        usage = json.dumps({"games": games + change.games, "size": size + change.size})
        if not await self._storage.write(key, {**values, key: usage}, {**expected, key: before}):
            raise StoreError("another tab has just changed the collection")


def _key(visitor: str, *parts: str) -> str:
    return "/".join(("collection", visitor, *parts))


def _usage(text: str | None) -> Usage:
    values = parsed(text or "")
    return Usage(values.get("games", 0), values.get("size", 0))
