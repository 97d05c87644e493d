"""What all protocols share: the loop over lines, and letting the client say who moves."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, Protocol

from kropki.rules.errors import IllegalMoveError, Reason
from kropki.rules.referee import Referee

MAX_LINE_BYTES = 1_000_000
"""Room for a whole game on the largest sheet in one `play`."""


class Session(Protocol):
    finished: bool

    def answer(self, line: str) -> str:
        """The reply with its line ends, or an empty string. It never raises."""

    def refuse(self, reason: str) -> str: ...


def serve(session: Session, requests: BinaryIO, replies: BinaryIO) -> None:
    """Answer lines until they run out. Bytes keep the console's code page out of the protocol."""
    # A client may read standard error as part of the replies.
    warnings.simplefilter("ignore")
    while not session.finished and (line := requests.readline(MAX_LINE_BYTES)):
        if len(line) < MAX_LINE_BYTES or line.endswith(b"\n"):
            reply = session.answer(line.decode("utf-8-sig", errors="replace"))
        else:
            while line and not line.endswith(b"\n"):
                line = requests.readline(MAX_LINE_BYTES)
            reply = session.refuse(f"a line may have at most {MAX_LINE_BYTES:,} bytes")
        replies.write(reply.encode(errors="replace"))
        replies.flush()


@contextmanager
def turn_given_to(player: int, referee: Referee) -> Iterator[None]:
    """The protocols name the mover, who need not alternate under the tournament rules."""
    turn, played = referee.turn, len(referee.moves)
    if referee.outcome:
        raise IllegalMoveError(Reason.GAME_OVER)
    if player >= referee.settings.players:
        raise IllegalMoveError(Reason.NO_SUCH_PLAYER)
    if player != turn and not referee.rules.tournament:
        raise IllegalMoveError(Reason.NOT_YOUR_TURN)
    referee.turn = player
    try:
        yield
    finally:
        if len(referee.moves) == played:
            referee.turn = turn
