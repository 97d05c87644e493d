"""Our side of KataGo's analysis protocol: queries that overlap, and may be terminated."""

import json
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from importlib.metadata import version
from queue import LifoQueue
from time import monotonic
from typing import BinaryIO

from pydantic import ValidationError

from kropki.arena.protocols.analysis_messages import Header, Query, Terminate
from kropki.arena.protocols.analysis_query import FieldError, replies_to
from kropki.engine.player import Player
from kropki.records.native import Json

MAX_SEARCHES = 4
"""Queries that are searched at once. Others wait."""


def greeting() -> str:
    """For standard error, where the dots-game program looks for the start of each line."""
    return (
        f"KataGoDots analysis protocol, spoken by Kropki {version('kropki')}\n"
        "Started, ready to begin handling requests"
    )


class AnalysisSession(AbstractContextManager["AnalysisSession"]):
    """Writes each reply when its search ends. Leaving the `with` block waits for all of them."""

    def __init__(self, new_player: Callable[[], Player], replies: BinaryIO) -> None:
        self.finished = False
        self._replies = replies
        self._threads = ThreadPoolExecutor(MAX_SEARCHES)
        # The player who searched last is taken first, since its tree may be of use.
        self._players: LifoQueue[Player] = LifoQueue()
        for _ in range(MAX_SEARCHES):
            self._players.put(new_player())
        self._unanswered: dict[threading.Event, str] = {}
        """The event that stops each query, with its id. Several queries may share an id."""
        self._writing = threading.Lock()

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        try:
            self._threads.shutdown(wait=error is None)
        finally:
            self._terminate()

    def answer(self, line: str) -> str:
        if not line.strip():
            return ""
        known: Json = {}
        try:
            header = Header.model_validate_json(line)
            known["id"] = header.id
            if header.action is None:
                self._start(Query.model_validate_json(line))
            else:
                request = Terminate.model_validate_json(line)
                self._send(request.model_dump(by_alias=True, include=set(Terminate.model_fields)))
                self._warn_of_unknown_fields(request)
                self._terminate(request.terminate_id)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"]))
            if place:
                self._send(known | {"error": f"{place}: {fault['msg']}", "field": fault["loc"][0]})
            else:
                self._send({"error": fault["msg"]})
        return ""

    def refuse(self, reason: str) -> str:
        self._send({"error": reason})
        return ""

    def _start(self, query: Query) -> None:
        self._warn_of_unknown_fields(query)
        stop = threading.Event()
        self._unanswered[stop] = query.id
        self._threads.submit(self._search, query, stop, monotonic())

    def _warn_of_unknown_fields(self, request: Query | Terminate) -> None:
        for field in request.unknown_fields():
            self._send({"id": request.id, "warning": "this field is ignored", "field": field})

    def _search(self, query: Query, stop: threading.Event, arrived: float) -> None:
        player = self._players.get()
        try:
            for reply in replies_to(query, player, stop, arrived):
                self._send(reply)
        except FieldError as error:
            self._send({"id": query.id, "error": str(error), "field": error.field})
        except Exception as error:
            # The thread pool would swallow the exception, and the client would wait for ever.
            self._send({"id": query.id, "error": f"the search failed: {error!r}"})
        finally:
            self._players.put(player)
            del self._unanswered[stop]

    def _terminate(self, query_id: str | None = None) -> None:
        """Stop the queries with this id, or all. The copy is atomic, so this needs no lock."""
        for stop, name in self._unanswered.copy().items():
            if query_id in (None, name):
                stop.set()

    def _send(self, reply: Json) -> None:
        try:
            with self._writing:
                self._replies.write(json.dumps(reply).encode() + b"\n")
                self._replies.flush()
        except OSError:
            # The client is gone, so nobody wants the other answers either.
            self.finished = True
            self._terminate()
