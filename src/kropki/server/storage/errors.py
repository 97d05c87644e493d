"""Any failure of the database comes out as a StoreError, after a bounded wait."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from json import JSONDecodeError

from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from kropki.app.errors import DamagedDataError, StoreError

TIMEOUT = 5
"""Seconds to wait for a lock or a connection."""

_SQLITE_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_POSTGRES_DAMAGE = ("XX001", "XX002")
"""Its codes for corrupted data and a corrupted index."""


class ConflictError(StoreError):
    """A row was refused, as when its key is taken."""


@contextmanager
def as_store_errors() -> Iterator[None]:
    try:
        yield
    except (JSONDecodeError, UnicodeDecodeError) as error:
        raise DamagedDataError(f"a stored value is damaged: {error}") from error
    except Exception as error:
        # A driver that is used directly raises its own errors, past SQLAlchemy.
        from_driver = type(error).__module__.partition(".")[0] in ("psycopg", "sqlite3")
        if not (from_driver or isinstance(error, SQLAlchemyError | OSError)):
            raise
        cause = getattr(error, "orig", None) or error
        if _is_bad_text(cause):
            # The driver's own message quotes the text, which may be a chat line.
            raise DamagedDataError("a stored value is damaged: it is not UTF-8") from error
        # libpq writes one message on several lines.
        message = " ".join(str(cause).split()) or type(cause).__name__
        if _is_corruption(cause):
            raise DamagedDataError(f"it is damaged: {message}") from error
        kind = ConflictError if isinstance(error, IntegrityError) else StoreError
        raise kind(message) from error


def _is_bad_text(error: BaseException) -> bool:
    """Python's sqlite3 gives this error no code."""
    return isinstance(error, sqlite3.Error) and str(error).startswith("Could not decode to UTF-8")


def _is_corruption(error: BaseException) -> bool:
    # SQLite's extended codes have the plain one as their low byte.
    in_sqlite = getattr(error, "sqlite_errorcode", 0) & 0xFF in _SQLITE_DAMAGE
    return in_sqlite or getattr(error, "sqlstate", None) in _POSTGRES_DAMAGE
