"""The database: SQLite for one server, PostgreSQL for any number."""
