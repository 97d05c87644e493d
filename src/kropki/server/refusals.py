"""Why the server says no. The page has its own words for each code."""

from typing import Any

from kropki.rules.errors import IllegalMoveError

REFUSALS: dict[str, tuple[int, str]] = {
    "foreign_host": (400, "this server does not answer to that host name; see --public-url"),
    "no_identity": (401, "send the cookie that this server gave you"),
    "foreign_origin": (403, "requests from other sites' pages are refused"),
    "no_seat": (403, "you have no seat at this table"),
    "not_your_seat": (403, "that seat is not yours"),
    "not_your_turn": (403, "it is another player's turn"),
    "host_only": (403, "only the player who made this table may do that"),
    "bad_invitation": (403, "a seat at this table needs a valid invitation"),
    "bad_link": (403, "that link has been used, or has expired"),
    "rated": (403, "that is not allowed to the players of a rated game"),
    "no_game": (404, "there is no such game"),
    "no_player": (404, "there is no such player"),
    "number_used": (409, "another move has been played under that number"),
    "number_ahead": (409, "the game has only {moves} moves"),
    "not_started": (409, "the game starts when every seat is taken"),
    "started": (409, "the game has already started"),
    "game_over": (409, "the game is over"),
    "not_over": (409, "the game is not over yet"),
    "table_full": (409, "there is no free seat"),
    "out_of_time": (409, "your time has run out"),
    "no_offer": (409, "that offer no longer stands"),
    "nothing_to_undo": (409, "you have no move that can be taken back"),
    "not_away": (409, "that player has not been away for long enough"),
    "player_away": (409, "a player who is away cannot agree to that"),
    "shared_game": (409, "other people play in this game"),
    "too_large": (413, "the request is larger than the limit of {limit}"),
    "bad_request": (422, "{cause}"),
    "bad_record": (422, "{cause}"),
    "too_fast": (429, "too many requests: the limit is {limit} a minute"),
    "too_much_work": (429, "you have used your share of the server's time; wait a little"),
    "too_many_lines": (429, "this table has reached its limit of {limit} dots in circuits"),
    "too_many_tables": (429, "you have {limit} unfinished games, the limit: end or delete one"),
    "too_many_sockets": (429, "this table has reached its limit of {limit} connections"),
    "table_worn_out": (429, "this table has reached its limit of {limit} events"),
    "too_many_exercises": (429, "your progress has reached its limit of {limit} exercises"),
    "chat_full": (429, "this table has reached its limit of {limit} messages"),
    "damaged": (500, "this game is damaged in the database, at event {event}; restore a backup"),
    "damaged_database": (500, "the database is damaged; the server's log has the cause"),
    "storage": (503, "the database is unavailable, so that may not have been stored; try again"),
    "engine_failed": (503, "the computer could not do that; the server's log has the cause"),
    "busy": (503, "the server could not do that just now; try again"),
}


class RefusedError(Exception):
    """A request that changes nothing."""

    def __init__(self, code: str, **values: Any) -> None:
        self.status, words = REFUSALS[code]
        self.body = {"code": code, "detail": words.format(**values), **values}
        super().__init__(self.body["detail"])


def illegal_move_body(error: IllegalMoveError) -> dict[str, Any]:
    return {"code": error.reason.name.lower(), "detail": str(error), "point": error.point}
