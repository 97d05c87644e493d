"""Our side of oppai's protocol, which knows only dots under the sport rules."""

from pydantic import ValidationError

from kropki.arena.errors import ProtocolError
from kropki.arena.plan import MAX_EFFORT, MAX_SECONDS
from kropki.arena.protocols import oppai_messages as messages
from kropki.arena.protocols.serving import turn_given_to
from kropki.engine.player import Player
from kropki.rules.errors import IllegalMoveError, SettingsError
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.ruleset import rules_named
from kropki.rules.settings import new_settings


class OppaiSession:
    def __init__(self, player: Player) -> None:
        self.finished = False
        self._player = player
        self._referee: Referee | None = None

    def answer(self, line: str) -> str:
        if not line.strip():
            return ""
        try:
            return self._reply_to(messages.REQUEST.validate_json(line)).model_dump_json() + "\n"
        except ValidationError as error:
            first = error.errors()[0]
            place = "".join(f"{step}: " for step in first["loc"])
            return self.refuse(f"{place}{first['msg']:.200}")
        except (ProtocolError, SettingsError) as error:
            return self.refuse(str(error))

    def refuse(self, reason: str) -> str:
        return messages.ErrorReply(message=reason).model_dump_json() + "\n"

    def _reply_to(self, request: messages.Request) -> messages.Message:
        if isinstance(request, messages.Init):
            sport = rules_named("sport")
            self._referee = Referee(new_settings(request.width, request.height, sport, 2))
            return messages.InitReply()
        referee = self._referee
        if referee is None:
            raise ProtocolError("send Init first")
        if isinstance(request, messages.Analyze):
            return messages.AnalyzeReply(moves=self._analyse(referee, request))
        if isinstance(request, messages.Undo):
            if undone := bool(referee.moves):
                referee.undo()
            return messages.UndoReply(undone=undone)
        try:
            referee.replay(
                Move(request.coords.point, player=messages.COLOURS.index(request.player))
            )
        except IllegalMoveError:
            return messages.PutPointReply(put=False)
        return messages.PutPointReply(put=True)

    def _analyse(self, referee: Referee, request: messages.Analyze) -> list[messages.WeightedMove]:
        """Only the level's own choice: clients play the heaviest move, or draw one by weight."""
        if referee.outcome:
            return []
        limit = request.constraint
        seconds, effort = float(MAX_SECONDS), None
        if limit.type == "Time":
            seconds = max(1, min(limit.value, MAX_SECONDS * 1000)) / 1000
        else:
            effort = max(1, round(min(limit.value * messages.PLAYOUTS_A_COMPLEXITY, MAX_EFFORT)))
        with turn_given_to(messages.COLOURS.index(request.player), referee):
            point = self._player.choose(referee, seconds, effort=effort, dots_only=True).point
        assert point is not None
        return [messages.WeightedMove(coords=messages.Coords(x=point.x, y=point.y), weight=1.0)]
