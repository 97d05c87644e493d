"""How collections are stored. Each visitor has one, whose games are known by a digest."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

Content = Literal["record", "shapes"]


class StoredGame(NamedTuple):
    id: str
    summary: str
    """A line of JSON, which only workers parse in bulk."""
    record: bytes
    """An SGF or JSON file in UTF-8."""
    shapes: bytes
    """Its `index`."""


class Usage(NamedTuple):
    games: int = 0
    size: int = 0
    """The bytes of their records."""


class CollectionStore(Protocol):
    async def usage(self, visitor: str) -> Usage: ...

    async def summaries(self, visitor: str, ids: Sequence[str] | None = None) -> list[str]:
        """Those of all games, or of the stored ones among `ids`, in no special order."""

    async def contents(
        self, visitor: str, kind: Content, first: str, last: str
    ) -> dict[str, bytes]:
        """By id, for the games whose ids lie between these two, both included."""

    async def add(self, visitor: str, games: Sequence[StoredGame]) -> None:
        """All or nothing. Raises StoreError if another host has just added one of them."""

    async def remove(self, visitor: str, ids: Sequence[str]) -> None: ...
