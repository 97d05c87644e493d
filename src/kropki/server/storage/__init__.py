"""The database, on SQLite or PostgreSQL. Start at `schema`, then `database`.

Each feature's queries are in its own `store`. Here are also the game clock (`heartbeat`), notices
from other servers (`listener`), upgrades (`migrating`) and backups (`copying`, `checking`).
"""
