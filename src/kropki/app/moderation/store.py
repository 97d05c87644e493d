"""How reports, sanctions and the moderators' log are stored."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol

from kropki.app.fields import Json
from kropki.app.games.store import Change
from kropki.app.games.table.events import Event
from kropki.app.games.table.state import Table
from kropki.app.people.store import Transaction
from kropki.app.tournaments.state import Tournament

SanctionKind = Literal["mute", "ban"]


class Subject(NamedTuple):
    """What a report or an act is about, with its words as they were at the time."""

    name: str
    text: str = ""
    player: str | None = None
    game: str | None = None
    line: int | None = None
    tournament: str | None = None


class Entry(NamedTuple):
    """Of the log. A report has the same form, with the action `report`."""

    id: str
    at: float
    author: str
    author_name: str
    """Empty for the operator, who is no visitor. The `author` is then the subject's player."""
    action: str
    reason: str
    subject: Subject
    new_name: str | None = None


class ModerationStore(Protocol):
    """Any method may raise StoreError. One that takes an entry logs it if it changes anything."""

    async def add_report(self, report: Entry) -> None:
        """Unless its id is taken, or its author has an open one on the same subject."""

    async def reported(self, report_id: str) -> Subject | None: ...

    async def close_reports(self, entry: Entry) -> None:
        """All that are open on its subject."""

    async def open_reports(self, limit: int, offset: int) -> list[Json]:
        """The oldest first."""

    async def is_logged(self, entry_id: str) -> bool: ...

    async def log(self, limit: int, offset: int) -> list[Json]:
        """The latest first."""

    async def sanctions_of(self, visitor: str) -> dict[SanctionKind, str]:
        """With their reasons. A bot is under its owner's too."""

    async def set_sanction(self, entry: Entry, kind: SanctionKind, *, on: bool) -> None:
        """Every server knows of it once this returns."""

    async def bots_of(self, visitor: str) -> list[str]: ...

    async def rename(self, entry: Entry, *, member: bool) -> None: ...

    async def reset_link(self, entry: Entry, secret: str) -> str:
        """The link's code, which is the same for the same secret."""

    async def games_of(self, visitor: str) -> list[str]:
        """All that they have opened, sit at, are awaited at or have spoken at."""

    async def append(
        self,
        table: Table,
        events: Sequence[Event],
        entry: Entry | None,
        also: Callable[[Transaction], None] | None,
    ) -> bool:
        """Like `GameStore.append`, but the game keeps its place in lists."""

    async def save_tournament(
        self, entry: Entry, tournament: Tournament, games: Sequence[Change]
    ) -> bool:
        """Like `TournamentStore.save`."""
