"""Finding the server that already runs on an SQLite file.

The first server holds a lock on a file beside the database, and writes its address in another.
The system frees a lock when its process ends in any way, so files that are left mislead nobody.
"""

import json
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from kropki.server.network.site import Site

TIMEOUT = 20
"""Seconds to wait for a server that holds the lock, but does not answer yet."""


@dataclass(frozen=True)
class RunningServer:
    url: str

    def sharing(self, *, turn_on: bool = False) -> dict[str, Any]:
        """Its answer to /page/sharing, which is empty if it gives none or refuses."""
        method, body = ("POST", '{"on": true}') if turn_on else ("GET", None)
        with (
            suppress(OSError, HTTPException, ValueError),
            closing(HTTPConnection(urlsplit(self.url).netloc, timeout=5)) as connection,
        ):
            connection.request(method, "/page/sharing", body, {"content-type": "application/json"})
            response = connection.getresponse()
            if response.status == 200 and isinstance(state := json.load(response), dict):
                return state
        return {}


class InstanceLock:
    def __init__(self, database: Path) -> None:
        file = database.resolve()
        self._lock_file, self._address_file = Path(f"{file}-lock"), Path(f"{file}-address")
        self._lock: sqlite3.Connection | None = None

    def acquire_or_find(self) -> RunningServer | None:
        """None if this process is the first. Raises TimeoutError if the first never answers."""
        deadline = time.monotonic() + TIMEOUT
        while self._is_held_by_another():
            with suppress(OSError, ValueError):
                url, instance = self._address_file.read_text(encoding="utf-8").split()
                # The address may be a dead server's, whose port someone else has taken since.
                if RunningServer(url).sharing().get("instance") == instance:
                    return RunningServer(url)
            if time.monotonic() > deadline:
                raise TimeoutError
            time.sleep(0.1)
        return None

    def publish(self, site: Site) -> None:
        """Let later starts find this server, unless they already find another."""
        if not self._is_held_by_another() and self._lock:
            with suppress(OSError):
                self._address_file.write_text(f"{site.local_url} {site.instance}", encoding="utf-8")

    def close(self) -> None:
        if self._lock:
            with suppress(OSError):
                self._address_file.unlink()
            self._lock.close()
            with suppress(OSError):
                self._lock_file.unlink()

    def _is_held_by_another(self) -> bool:
        """Takes the lock if it is free. Where there can be none, a server starts without it."""
        if self._lock:
            return False
        with suppress(OSError):
            self._lock_file.parent.mkdir(parents=True, exist_ok=True)
        try:
            # SQLite's own lock works on every system and disk on which the database does.
            lock = sqlite3.connect(self._lock_file, timeout=0, isolation_level=None)
        except sqlite3.Error:
            return False
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            lock.close()
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        self._lock = lock
        return False
