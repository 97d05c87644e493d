"""The database's tables. A change here needs a migration, and a new `REVISION`."""

from typing import Any

import sqlalchemy as sa

REVISION = "0005"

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

# A browser's cookie, a bot's token, or with `expires` a link that gives one more browser a cookie.
keys = sa.Table(
    "keys",
    metadata,
    sa.Column("digest", sa.String(64), primary_key=True),
    sa.Column("visitor", sa.ForeignKey("visitors.id"), nullable=False),
    sa.Column("expires", sa.Double),
    sa.Column("created", sa.Double),
    sa.Column("agent", sa.Text),
    sa.Column("ended", sa.Double),
    sa.Index("keys_by_visitor", "visitor"),
)

# A member's name is the visitor's, and `folded` and `skeleton` are its `NameKeys`.
# `recovery` and `reset` are the digests of the recovery code and of a moderator's link.
accounts = sa.Table(
    "accounts",
    metadata,
    sa.Column("visitor", sa.ForeignKey("visitors.id"), primary_key=True),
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

bots = sa.Table(
    "bots",
    metadata,
    sa.Column("visitor", sa.ForeignKey("visitors.id"), primary_key=True),
    sa.Column("owner", sa.ForeignKey("visitors.id"), nullable=False),
    sa.Index("bots_by_owner", "owner"),
)

# Until when the wrong passwords from one source, or for one account, are remembered.
guesses = sa.Table(
    "guesses",
    metadata,
    sa.Column("key", sa.String(64), primary_key=True),
    sa.Column("until", sa.Double, nullable=False),
    sa.Index("guesses_by_until", "until"),
)

# The visitors whom servers must forget. Only SQLite needs it, which has no NOTIFY.
notices = sa.Table(
    "notices",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("visitor", sa.String(32), nullable=False),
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

# The unfinished games that concern a visitor. In `members`, they are lost among the finished ones.
inboxes = sa.Table(
    "inboxes",
    metadata,
    sa.Column("visitor", sa.ForeignKey("visitors.id"), primary_key=True),
    sa.Column("game", sa.ForeignKey("games.id"), primary_key=True),
    sa.Index("inboxes_by_game", "game"),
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

# `state` is the whole tournament, and comes last. The other columns follow from it, for queries.
tournaments = sa.Table(
    "tournaments",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("organiser", sa.ForeignKey("visitors.id"), nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("status", sa.String(8), nullable=False),
    sa.Column("created", sa.Double, nullable=False),
    sa.Column("listing", sa.JSON, nullable=False),
    sa.Column("state", sa.JSON, nullable=False),
    sa.Index("tournaments_by_organiser", "organiser"),
)

entrants = sa.Table(
    "entrants",
    metadata,
    sa.Column("tournament", sa.ForeignKey("tournaments.id"), primary_key=True),
    sa.Column("visitor", sa.ForeignKey("visitors.id"), primary_key=True),
    sa.Index("entrants_by_visitor", "visitor"),
)

# The games whose results a tournament has not taken yet.
awaited_games = sa.Table(
    "awaited_games",
    metadata,
    sa.Column("tournament", sa.ForeignKey("tournaments.id"), primary_key=True),
    sa.Column("game", sa.ForeignKey("games.id"), primary_key=True),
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

# Who has said anything at which table. It must not keep a game from being erased.
speakers = sa.Table(
    "speakers",
    metadata,
    sa.Column("visitor", sa.ForeignKey("visitors.id"), primary_key=True),
    sa.Column("game", sa.String(32), primary_key=True),
)

# The mutes and bans that are in force.
sanctions = sa.Table(
    "sanctions",
    metadata,
    sa.Column("visitor", sa.ForeignKey("visitors.id"), primary_key=True),
    sa.Column("kind", sa.String(8), primary_key=True),
    sa.Column("reason", sa.Text, nullable=False),
)


def _entry_columns() -> list[sa.Column[Any]]:
    """Of an `Entry` and its `Subject`, which may since have been erased."""
    return [
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("at", sa.Double, nullable=False, index=True),
        sa.Column("author", sa.ForeignKey("visitors.id"), nullable=False),
        *(sa.Column(n, sa.Text, nullable=False) for n in ("author_name", "reason", "name", "text")),
        *(sa.Column(n, sa.String(32)) for n in ("player", "game", "tournament")),
        sa.Column("line", sa.Integer),
    ]


reports = sa.Table(
    "reports", metadata, *_entry_columns(), sa.Column("open", sa.Boolean, nullable=False)
)

moderation_log = sa.Table(
    "moderation_log",
    metadata,
    *_entry_columns(),
    sa.Column("action", sa.String(32), nullable=False),
    sa.Column("new_name", sa.Text),
)

pulse = sa.Table(
    "pulse",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("running", sa.Double, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
)
