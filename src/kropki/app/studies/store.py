"""How studies are stored."""

from typing import NamedTuple, Protocol

from kropki.app.fields import Json


class Study(NamedTuple):
    """All but its record, which is JSON text that only workers parse."""

    id: str
    owner: str
    name: str
    versions: str
    """The latest from each of its recent writers, with spaces between. The last is the present."""
    updated: float
    size: int
    """Of its record, in bytes."""
    listing: Json
    """What a list shows of its record."""

    @property
    def version(self) -> str:
        return self.versions.rpartition(" ")[2]


class StudyStore(Protocol):
    async def find(self, study_id: str) -> Study | None: ...

    async def load(self, study_id: str) -> tuple[Study, str] | None:
        """A study and its record, as they were at one moment."""

    async def owned_by(self, visitor: str) -> list[Study]:
        """The latest changed first."""

    async def usage(self, visitor: str) -> tuple[int, int]:
        """How many studies they own, and the sum of their sizes."""

    async def create(self, study: Study, record: str) -> bool:
        """False if its id is taken."""

    async def replace(self, study: Study, record: str, versions: str) -> bool:
        """Its name stays. False, changing nothing, unless the stored one still has `versions`."""

    async def rename(self, study_id: str, name: str) -> None: ...

    async def delete(self, study_id: str) -> None: ...
