"""How reviews and exercises are stored."""

from typing import NamedTuple, Protocol

from kropki.app.errors import DamagedDataError, Refusal, RefusedError
from kropki.app.fields import Json
from kropki.app.tokens import digest


class StoredReview(NamedTuple):
    """Both are JSON text, which only workers parse. A review's key is its record's digest."""

    record: str
    state: str = "null"


class Exercise(NamedTuple):
    name: str
    solved: bool
    about: Json | None
    added: float


class LearningStore(Protocol):
    async def review(self, key: str) -> StoredReview | None: ...

    async def put_review(self, key: str, review: StoredReview) -> None: ...

    async def swap_review_state(self, key: str, old: str, new: str) -> None:
        """It changes nothing if the state is no longer `old`."""

    async def exercises(self, visitor: str, prefix: str) -> list[Exercise]:
        """Those whose names start so, the newest first."""

    async def put_exercise(self, visitor: str, exercise: Exercise, field: str, limit: int) -> bool:
        """Add it, or set that one field if it exists. False if adding would exceed `limit`."""

    async def delete_exercise(self, visitor: str, name: str) -> None: ...


async def load_review(store: LearningStore, key: str) -> StoredReview:
    """One whose record is damaged counts as missing."""
    review = await store.review(key)
    if review is None or digest(str(review.record)) != key:
        raise RefusedError(Refusal.NO_GAME)
    return review


async def keep_record(store: LearningStore, record: str) -> str:
    """The key of a record's review. What has been found of it so far stays."""
    key = digest(record)
    try:
        await load_review(store, key)
    except (RefusedError, DamagedDataError):
        await store.put_review(key, StoredReview(record))
    return key
