"""A table in memory, and the pages that watch it."""

import asyncio
from time import monotonic

from pydantic_core import to_json

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.games.table.state import Table
from kropki.app.games.table.views import page_view
from kropki.app.limits import MAX_SOCKETS_AT_TABLE, MAX_SPECTATORS
from kropki.app.position import Changes

_MAX_BACKLOG = 256
_CHAT_SHOWN = 200


class Watcher:
    """One page's outgoing messages. A reader that falls behind is dropped, not waited for."""

    def __init__(self, visitor: str) -> None:
        self.visitor = visitor
        self.outbox: asyncio.Queue[str] = asyncio.Queue(_MAX_BACKLOG)
        self.overrun = asyncio.Event()
        self.chat_seen = 0
        self.chat_basis: tuple[bool, int] | None = None
        """Whether it hears spectators, and the table's `chat_edits`. A change resends all."""

    def send(self, message: str) -> None:
        if self.outbox.full():
            self.overrun.set()
        elif not self.overrun.is_set():
            self.outbox.put_nowait(message)

    def drop(self) -> None:
        # The message wakes a reader that is waiting for one.
        self.send(encode({"type": "dropped"}))
        self.overrun.set()


class Room:
    def __init__(self, game_id: str) -> None:
        self.id = game_id
        self.lock = asyncio.Lock()
        """While it is held, the table may show events that are not stored yet."""
        self.users = 0
        """Tasks that hold the lock or wait for it."""
        self.table: Table | None = None
        self.stale = False
        """The store may hold events that the table lacks."""
        self.storing = 0
        """The version that is on its way to the store, if any."""
        self.settled = False
        """All the players watch, and the scheduler has seen each change."""
        self.used_at = monotonic()
        self.watchers: set[Watcher] = set()
        self.left: set[str] = set()
        """Who has stopped watching since the scheduler last looked."""
        self._changes = Changes()

    @property
    def here(self) -> set[str]:
        # A decision may ask from a thread, while watchers come and go.
        return {watcher.visitor for watcher in self.watchers.copy()}

    def add(self, watcher: Watcher, table: Table, update: str, changes: Changes) -> None:
        if sum(other.visitor == watcher.visitor for other in self.watchers) >= MAX_SOCKETS_AT_TABLE:
            raise RefusedError(Refusal.TOO_MANY_SOCKETS, limit=MAX_SOCKETS_AT_TABLE)
        if watcher.visitor not in table.members and len(self.watchers) >= MAX_SPECTATORS:
            raise RefusedError(Refusal.TOO_MANY_SOCKETS, limit=MAX_SPECTATORS)
        watcher.send(update)
        if not self.watchers:
            self._changes = changes
        self.watchers.add(watcher)
        self.settled = False
        _send_chat(watcher, table)

    def remove(self, watcher: Watcher) -> None:
        if watcher in self.watchers:
            self.watchers.remove(watcher)
            self.left.add(watcher.visitor)
            self.settled = False
            self.used_at = monotonic()

    def publish(self, table: Table, now: float) -> None:
        self.settled = False
        if self.watchers:
            update = _update(table, self._changes, now)
            for watcher in self.watchers:
                watcher.send(update)
                _send_chat(watcher, table)


def encode(message: Json) -> str:
    return to_json(message).decode()


def first_update(table: Table, now: float) -> tuple[str, Changes]:
    changes = Changes()
    return _update(table, changes, now), changes


def _update(table: Table, changes: Changes, now: float) -> str:
    return encode({"type": "table", "view": page_view(table, now), **changes.of(table.referee)})


def _send_chat(watcher: Watcher, table: Table) -> None:
    """Players do not see what spectators say until the game is over."""
    spectators = table.status == "over" or not table.seats_of(watcher.visitor)
    basis = spectators, table.chat_edits
    anew = basis != watcher.chat_basis
    unseen = table.chat if anew else table.chat[watcher.chat_seen :]
    lines = [line for line in unseen if spectators or line["seat"] is not None]
    watcher.chat_seen, watcher.chat_basis = len(table.chat), basis
    if lines or anew:
        watcher.send(encode({"type": "chat", "anew": anew, "lines": lines[-_CHAT_SHOWN:]}))
