"""Bringing a database up to this release's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from kropki.app.errors import StoreError
from kropki.server.storage.schema import REVISION

_MIGRATION_LOCK = 0x6B726F70


def revision_of(connection: Connection) -> str | None:
    """None for an empty database. One that this release cannot use is refused."""
    tables = set(inspect(connection).get_table_names())
    if not tables:
        return None
    found = ""
    if tables >= {"alembic_version", "games", "events", "pulse"}:
        found = connection.scalar(text("SELECT version_num FROM alembic_version")) or ""
    if not found:
        raise StoreError("it holds another program's tables")
    if found > REVISION:
        raise StoreError("a newer Kropki wrote it: upgrade Kropki to open it")
    return found


def migrate(connection: Connection) -> None:
    """Run in one transaction, so that a failure or a second server leaves no half-made schema."""
    if connection.dialect.name == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
    if revision_of(connection) == REVISION:
        return

    # Alembic is slow to import, and most starts need no migration.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    scripts = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    command.upgrade(config, REVISION)
