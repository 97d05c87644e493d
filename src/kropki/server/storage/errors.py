"""Any failure of the database comes out as a DatabaseError, after a bounded wait."""

from collections.abc import Iterator
from contextlib import contextmanager
from json import JSONDecodeError

from sqlalchemy.exc import IntegrityError, SQLAlchemyError

PATIENCE = 5
"""Seconds to wait for a lock or a connection."""


class DatabaseError(Exception):
    """The database could not be opened, read or written."""


class ConflictError(DatabaseError):
    """A row was refused, as when its key is taken."""


@contextmanager
def as_database_errors() -> Iterator[None]:
    try:
        yield
    except JSONDecodeError as error:
        raise DatabaseError(f"a stored value is damaged: {error}") from error
    except Exception as error:
        # While it connects, asyncpg raises its own errors past SQLAlchemy.
        from_driver = type(error).__module__.partition(".")[0] in ("asyncpg", "sqlite3")
        if not (from_driver or isinstance(error, SQLAlchemyError | OSError)):
            raise
        cause = getattr(error, "orig", None) or error
        kind = ConflictError if isinstance(error, IntegrityError) else DatabaseError
        raise kind(str(cause) or type(cause).__name__) from error
