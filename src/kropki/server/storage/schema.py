"""The database's tables. A change here needs a migration, and a new `REVISION`."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

REVISION = "0002"

metadata = MetaData()

visitors = Table(
    "visitors",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    Column("mu", Double),
    Column("sigma", Double),
    Column("rating", Double),
    Column("rated_games", Integer, nullable=False),
    Index("visitors_by_rating", "rating"),
)

# A browser's cookie, or with `expires` a link that gives one more browser a cookie.
keys = Table(
    "keys",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("visitor", ForeignKey("visitors.id"), nullable=False),
    Column("expires", Double),
    Index("keys_by_visitor", "visitor"),
)

# `terms` holds the table's settings. The other columns follow from the events, for queries.
games = Table(
    "games",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("terms", JSON, nullable=False),
    Column("version", Integer, nullable=False),
    Column("status", String(8), nullable=False),
    Column("public", Boolean, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("due", Double),
    Column("updated", Double, nullable=False),
    Column("listing", JSON, nullable=False),
    Index("games_by_due", "due"),
    Index("games_in_lobby", "public", "status", "updated"),
)

events = Table(
    "events",
    metadata,
    Column("game", ForeignKey("games.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("event", JSON, nullable=False),
)

# A game's host and whoever sits at it.
members = Table(
    "members",
    metadata,
    Column("visitor", ForeignKey("visitors.id"), primary_key=True),
    Column("game", ForeignKey("games.id"), primary_key=True),
)

# JSON as text, which only workers parse.
reviews = Table(
    "reviews",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("record", Text, nullable=False),
    Column("state", Text, nullable=False),
)

# Lessons and puzzles that a visitor has solved, and their own mistakes, solved or not.
exercises = Table(
    "exercises",
    metadata,
    Column("visitor", ForeignKey("visitors.id"), primary_key=True),
    Column("name", String(100), primary_key=True),
    Column("solved", Boolean, nullable=False),
    Column("about", JSON),
    Column("added", Double, nullable=False),
)

pulse = Table(
    "pulse",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("running", Double, nullable=False),
    Column("at", Double, nullable=False),
)
