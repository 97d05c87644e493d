"""The database's tables. A change here needs a migration, and a new `REVISION`."""

import sqlalchemy as sa

REVISION = "0004"

metadata = sa.MetaData()

visitors = sa.Table(
    "visitors",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("mu", sa.Double),
    sa.Column("sigma", sa.Double),
    sa.Column("rating", sa.Double),
    sa.Column("rated_games", sa.Integer, nullable=False),
    sa.Index("visitors_by_rating", "rating"),
)

# A browser's cookie, or with `expires` a link that gives one more browser a cookie.
keys = sa.Table(
    "keys",
    metadata,
    sa.Column("digest", sa.String(64), primary_key=True),
    sa.Column("visitor", sa.ForeignKey("visitors.id"), nullable=False),
    sa.Column("expires", sa.Double),
    sa.Index("keys_by_visitor", "visitor"),
)

# `terms` holds the table's settings. The other columns follow from the events, for queries.
games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("terms", sa.JSON, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("status", sa.String(8), nullable=False),
    sa.Column("public", sa.Boolean, nullable=False),
    sa.Column("rated", sa.Boolean, nullable=False),
    sa.Column("due", sa.Double),
    sa.Column("updated", sa.Double, nullable=False),
    sa.Column("listing", sa.JSON, nullable=False),
    sa.Index("games_by_due", "due"),
    sa.Index("games_in_lobby", "public", "status", "updated"),
)

events = sa.Table(
    "events",
    metadata,
    sa.Column("game", sa.ForeignKey("games.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("event", sa.JSON, nullable=False),
)

# A game's host and whoever sits at it.
members = sa.Table(
    "members",
    metadata,
    sa.Column("visitor", sa.ForeignKey("visitors.id"), primary_key=True),
    sa.Column("game", sa.ForeignKey("games.id"), primary_key=True),
)

# JSON as text, which only workers parse.
reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("digest", sa.String(64), primary_key=True),
    sa.Column("record", sa.Text, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
)

# Lessons and puzzles that a visitor has solved, and their own mistakes, solved or not.
exercises = sa.Table(
    "exercises",
    metadata,
    sa.Column("visitor", sa.ForeignKey("visitors.id"), primary_key=True),
    sa.Column("name", sa.String(100), primary_key=True),
    sa.Column("solved", sa.Boolean, nullable=False),
    sa.Column("about", sa.JSON),
    sa.Column("added", sa.Double, nullable=False),
)

# `record` is JSON as text. It comes last, so that SQLite reads the other columns without it.
studies = sa.Table(
    "studies",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("owner", sa.ForeignKey("visitors.id"), nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("versions", sa.Text, nullable=False),
    sa.Column("updated", sa.Double, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("listing", sa.JSON, nullable=False),
    sa.Column("record", sa.Text, nullable=False),
    sa.Index("studies_by_owner", "owner"),
)

# Every search reads all of a visitor's summaries, so the large values have a table of their own.
collected_games = sa.Table(
    "collected_games",
    metadata,
    sa.Column("visitor", sa.ForeignKey("visitors.id"), primary_key=True),
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)

collected_files = sa.Table(
    "collected_files",
    metadata,
    sa.Column("visitor", sa.ForeignKey("visitors.id"), primary_key=True),
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("shapes", sa.LargeBinary, nullable=False),
    sa.Column("record", sa.LargeBinary, nullable=False),
)

pulse = sa.Table(
    "pulse",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("running", sa.Double, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
)
