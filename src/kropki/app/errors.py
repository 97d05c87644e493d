"""Why the app says no. The page has its own words for each code."""

from typing import Any

REFUSALS: dict[str, str] = {
    "foreign_host": "this server does not answer to that host name; see --public-url",
    "no_identity": "send the cookie that this server gave you",
    "foreign_origin": "requests from other sites' pages are refused",
    "no_seat": "you have no seat at this table",
    "not_your_seat": "that seat is not yours",
    "not_your_turn": "it is another player's turn",
    "host_only": "only the player who made this table may do that",
    "bad_invitation": "a seat at this table needs a valid invitation",
    "bad_link": "that link has been used, or has expired",
    "rated": "that is not allowed to the players of a rated game",
    "no_game": "there is no such game",
    "no_player": "there is no such player",
    "number_used": "another move has been played under that number",
    "number_ahead": "the game has only {moves} moves",
    "not_started": "the game starts when every seat is taken",
    "started": "the game has already started",
    "game_over": "the game is over",
    "not_over": "the game is not over yet",
    "table_full": "there is no free seat",
    "out_of_time": "your time has run out",
    "no_offer": "that offer no longer stands",
    "nothing_to_undo": "you have no move that can be taken back",
    "not_away": "that player has not been away for long enough",
    "player_away": "a player who is away cannot agree to that",
    "shared_game": "other people play in this game",
    "too_large": "the request is larger than the limit of {limit}",
    "bad_request": "{cause}",
    "bad_record": "{cause}",
    "too_fast": "too many requests: the limit is {limit} a minute",
    "too_much_work": "you have used your share of the server's time; wait a little",
    "too_many_lines": "this table has reached its limit of {limit} dots in circuits",
    "too_many_tables": "you have {limit} unfinished games, the limit: end or delete one",
    "too_many_sockets": "this table has reached its limit of {limit} connections",
    "table_worn_out": "this table has reached its limit of {limit} events",
    "too_many_exercises": "your progress has reached its limit of {limit} exercises",
    "chat_full": "this table has reached its limit of {limit} messages",
    "damaged": "this game is damaged in the database, at event {event}; restore a backup",
    "damaged_database": "the database is damaged; the server's log has the cause",
    "storage": "the database is unavailable, so that may not have been stored; try again",
    "engine_failed": "the computer could not do that; the server's log has the cause",
    "busy": "the server could not do that just now; try again",
}


class RefusedError(Exception):
    """A request that changes nothing."""

    def __init__(self, code: str, **values: Any) -> None:
        self.code = code
        self.body = {"code": code, "detail": REFUSALS[code].format(**values), **values}
        super().__init__(self.body["detail"])


class StoreError(Exception):
    """A store could not be opened, read or written. A write may or may not have happened."""


class DamagedDataError(StoreError):
    """What is stored cannot be read, so trying again will not help."""
