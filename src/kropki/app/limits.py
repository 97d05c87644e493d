"""What a visitor or a table may hold. docs/server.md lists these. Real play needs far less."""

MAX_NAME = 60
MAX_CHAT_LINE = 500
MAX_CHAT_LINES = 2000
MAX_UNFINISHED_TABLES = 2000
MAX_CHALLENGES = 20
"""That a visitor has sent, and that are not answered yet."""
MAX_TABLE_EVENTS = 100_000
MAX_CIRCUITS = 1000
"""In one move or count."""
MAX_CIRCUIT_DOTS = 250_000
"""In all the circuits that a table has stored."""
MAX_RECORD_BYTES = 2 * 2**20
"""Of the moves that are reviewed, or from which a table plays on."""
MAX_STUDY_BYTES = 5 * 2**20
MAX_STUDIES = 1000
MAX_TOTAL_STUDY_BYTES = 100 * 2**20
MAX_COLLECTED_GAMES = 50_000
MAX_COLLECTION_MB = 200
MAX_COLLECTED_GAME_MB = 1
MAX_COLLECTED_STEPS = 50_000
"""In one game's main line. The collection's index counts them in 16 bits."""
MAX_ZIP_ENTRIES = 25_000
MAX_ZIP_MB = 100
"""Once unpacked."""
MAX_EXERCISES = 20_000
MAX_BACKUP_ENTRIES = 5000
"""The games in one file, and likewise the games from which its puzzles come."""
MAX_QUEUED_REVIEWS = 20
MAX_ENTRANTS = {"round-robin": 40, "swiss": 128}
MAX_SWISS_ROUNDS = 20
MAX_TOURNAMENT_SETUP = 100
"""Start dots, besides the opening's. Every game stores them."""
MAX_UNFINISHED_TOURNAMENTS = 50
MAX_CORRECTIONS = 500
MAX_REASON = 200
MAX_SPECTATORS = 500
MAX_SOCKETS_AT_TABLE = 16
"""For one visitor."""
