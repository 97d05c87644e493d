"""What a club needs."""

import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    _accounts()
    _bots()
    _inboxes()
    _tournaments()
    _moderation()
    _speakers()


def _accounts() -> None:
    op.add_column("keys", sa.Column("created", sa.Double))
    op.add_column("keys", sa.Column("agent", sa.Text))
    op.add_column("keys", sa.Column("ended", sa.Double))
    op.create_table(
        "accounts",
        sa.Column("visitor", sa.String(32), sa.ForeignKey("visitors.id"), primary_key=True),
        sa.Column("folded", sa.Text, nullable=False, unique=True),
        sa.Column("skeleton", sa.Text, nullable=False, unique=True),
        sa.Column("password", sa.Text),
        sa.Column("recovery", sa.String(64), unique=True),
        sa.Column("reset", sa.String(64), unique=True),
        sa.Column("reset_expires", sa.Double),
        sa.Column("bot", sa.Boolean, nullable=False),
        sa.Column("moderator", sa.Boolean, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "guesses",
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("until", sa.Double, nullable=False),
        sa.Index("guesses_by_until", "until"),
    )
    op.create_table(
        "notices",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("visitor", sa.String(32), nullable=False),
    )


def _bots() -> None:
    op.create_table(
        "bots",
        sa.Column("visitor", sa.String(32), sa.ForeignKey("visitors.id"), primary_key=True),
        sa.Column("owner", sa.String(32), sa.ForeignKey("visitors.id"), nullable=False),
        sa.Index("bots_by_owner", "owner"),
    )


def _inboxes() -> None:
    op.create_table(
        "inboxes",
        sa.Column("visitor", sa.String(32), sa.ForeignKey("visitors.id"), primary_key=True),
        sa.Column("game", sa.String(32), sa.ForeignKey("games.id"), primary_key=True),
        sa.Index("inboxes_by_game", "game"),
    )
    op.execute(
        "INSERT INTO inboxes (visitor, game) SELECT visitor, game FROM members"
        " JOIN games ON games.id = game WHERE status = 'open' OR (status = 'live' AND game IN"
        " (SELECT game FROM members GROUP BY game HAVING count(*) > 1))"
    )


def _tournaments() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("organiser", sa.String(32), sa.ForeignKey("visitors.id"), nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("status", sa.String(8), nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("listing", sa.JSON, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
        sa.Index("tournaments_by_organiser", "organiser"),
    )
    op.create_table(
        "entrants",
        sa.Column("tournament", sa.String(32), sa.ForeignKey("tournaments.id"), primary_key=True),
        sa.Column("visitor", sa.String(32), sa.ForeignKey("visitors.id"), primary_key=True),
        sa.Index("entrants_by_visitor", "visitor"),
    )
    op.create_table(
        "awaited_games",
        sa.Column("tournament", sa.String(32), sa.ForeignKey("tournaments.id"), primary_key=True),
        sa.Column("game", sa.String(32), sa.ForeignKey("games.id"), primary_key=True),
    )


def _moderation() -> None:
    def entry_columns() -> list[sa.Column[Any]]:
        texts = ("author_name", "reason", "name", "text")
        return [
            sa.Column("id", sa.String(32), primary_key=True),
            sa.Column("at", sa.Double, nullable=False, index=True),
            sa.Column("author", sa.String(32), sa.ForeignKey("visitors.id"), nullable=False),
            *(sa.Column(name, sa.Text, nullable=False) for name in texts),
            *(sa.Column(name, sa.String(32)) for name in ("player", "game", "tournament")),
            sa.Column("line", sa.Integer),
        ]

    op.create_table(
        "sanctions",
        sa.Column("visitor", sa.String(32), sa.ForeignKey("visitors.id"), primary_key=True),
        sa.Column("kind", sa.String(8), primary_key=True),
        sa.Column("reason", sa.Text, nullable=False),
    )
    op.create_table("reports", *entry_columns(), sa.Column("open", sa.Boolean, nullable=False))
    op.create_table(
        "moderation_log",
        *entry_columns(),
        sa.Column("action", sa.String(32), nullable=False),
        sa.Column("new_name", sa.Text),
    )


def _speakers() -> None:
    speakers = op.create_table(
        "speakers",
        sa.Column("visitor", sa.String(32), sa.ForeignKey("visitors.id"), primary_key=True),
        sa.Column("game", sa.String(32), primary_key=True),
    )
    # As bytes, so that a damaged event does not keep the database from opening.
    connection, text = op.get_bind(), "CAST(event AS TEXT)"
    sqlite = connection.dialect.name == "sqlite"
    content = "CAST(event AS BLOB)" if sqlite else text
    chat = sa.text(f"SELECT game, {content} FROM events WHERE {text} LIKE :kind")
    found = set()
    for game, event in connection.execute(chat, {"kind": '%"chat"%'}):
        with suppress(ValueError, LookupError, TypeError):
            found.add((json.loads(event)["by"], game))
    known = set(connection.scalars(sa.text("SELECT id FROM visitors")))
    op.bulk_insert(speakers, [{"visitor": v, "game": game} for v, game in found if v in known])
