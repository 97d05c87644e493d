"""Argon2, one hash at a time in a thread, so that a flood takes one core and one hash's memory."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher

from kropki.app.errors import Refusal, RefusedError

T = TypeVar("T")

MAX_WAITING = 100
# OWASP's choice for Argon2id on one thread. The memory is in kibibytes.
_HASHER = PasswordHash([Argon2Hasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)])


class Passwords:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._run(lambda: _HASHER.hash(_as_typed_anywhere(password)))

    async def matches(self, password: str, stored: str) -> bool:
        return await self._run(lambda: _HASHER.verify(_as_typed_anywhere(password), stored))

    async def _run(self, job: Callable[[], T]) -> T:
        if self._waiting >= MAX_WAITING:
            raise RefusedError(Refusal.BUSY)
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(job))
        finally:
            self._waiting -= 1


def _as_typed_anywhere(password: str) -> str:
    """Keyboards differ in whether an accent is a character of its own."""
    return unicodedata.normalize("NFKC", password)
