"""An external engine that speaks KataGoDots' GTP, such as another copy of ours."""

from dataclasses import replace

from kropki.arena.errors import ForfeitError, MatchError, ProtocolError
from kropki.arena.plan import MAX_SECONDS
from kropki.arena.protocols.notation import read_move, write_moves, write_player, write_start_dots
from kropki.arena.sides.external import ExternalEngine
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings


class _RefusedError(ForfeitError):
    """The engine answered with a question mark."""


class GtpEngine(ExternalEngine):
    protocol = "gtp"
    options = ("komi",)
    quit_command = "quit"

    def _set_up(self, settings: Settings) -> None:
        plan = self._plan
        try:
            if plan.rules != "sport":
                self._send(f"kropki-rules {plan.rules} {plan.players}")
            self._send(f"boardsize {plan.width}:{plan.height}")
            self._send(f"komi {settings.rules.komi}")
            self._send(f"set_position {write_start_dots(settings)}")
            if plan.effort is None:
                self._send(f"kata-set-param maxTime {plan.seconds}")
            else:
                self._send(f"kata-set-param maxTime {MAX_SECONDS}")
                self._send(f"kata-set-param maxVisits {plan.effort}")
        except _RefusedError as error:
            # It would refuse every game, and a row of forfeits measures nothing.
            raise MatchError(f"{self._command!r} cannot play this match: it {error}") from None

    def set_time(self, seconds: float, timeout: float | None) -> None:
        super().set_time(seconds, timeout)
        self._send(f"kata-set-param maxTime {seconds:.3f}")

    def _think(self, referee: Referee) -> Move:
        height = self._plan.height
        if unsent := referee.moves[self._moves_sent :]:
            self._send(f"play {write_moves(unsent, height)}")
        self._moves_sent = len(referee.moves) + 1
        move = read_move(self._send(f"genmove {write_player(referee.turn)}"), height)
        return replace(move, player=referee.turn)

    def _send(self, command: str) -> str:
        lines = self._process.ask(command.strip(), lambda line: not line)
        # Some engines log on the same stream, before the answer.
        answer = next((line for line in lines if line.startswith(("=", "?"))), None)
        if answer is None:
            raise ProtocolError(f"{lines[0]!r:.80} is no answer to {command!r:.60}")
        if answer.startswith("?"):
            raise _RefusedError(f"refused {command!r:.60}: {answer[1:].strip():.200}")
        return answer[1:].strip()
