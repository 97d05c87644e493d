"""The app's `PeopleStore`, for the one person whose browser this is."""

from collections.abc import Collection

from kropki.app.people.store import Profile
from kropki.standalone.storage import Storage

VISITOR = "owner-of-this-browser0"
"""Stored games hold this id, so it must never change. `browser/host.js` has it too."""


class BrowserPeopleStore:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    async def profile(self, visitor: str) -> Profile | None:
        name = await self._storage.get("name") or ""
        return Profile(visitor, name, None, 0) if visitor == VISITOR else None

    async def rename(self, visitor: str, name: str) -> None:
        await self._storage.write("name", {"name": name})

    async def owners(self, names: Collection[str]) -> dict[str, Profile]:
        return {}

    async def any_deleted(self, visitors: Collection[str]) -> bool:
        return False

    async def ranking(self, limit: int) -> list[Profile]:
        return []
