"""Our side of oppai's protocol, which knows only dots under the sport rules."""

from pydantic import ValidationError
from pydantic_core import to_json

from kropki.arena.errors import ProtocolError
from kropki.arena.plan import MAX_EFFORT, MAX_SECONDS
from kropki.arena.protocols import oppai_messages as messages
from kropki.arena.protocols.session import turn_given_to
from kropki.engine.player import Player
from kropki.records.native import Json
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
            request = messages.REQUEST.validate_json(line)
            return _line(command=request.command, **self._carry_out(request))
        except ValidationError as error:
            first = error.errors()[0]
            return self.refuse(": ".join(map(str, [*first["loc"], f"{first['msg']:.200}"])))
        except (ProtocolError, SettingsError) as error:
            return self.refuse(str(error))

    def refuse(self, reason: str) -> str:
        """Our addition: oppai itself exits on a bad request."""
        return _line(command="Error", message=reason)

    def _carry_out(self, request: messages.Request) -> Json:
        if isinstance(request, messages.Init):
            sport = rules_named("sport")
            self._referee = Referee(new_settings(request.width, request.height, sport, 2))
            return {}
        if (referee := self._referee) is None:
            raise ProtocolError("send Init first")
        if isinstance(request, messages.Undo):
            if undone := bool(referee.moves):
                referee.undo()
            return {"undone": undone}
        player = messages.COLOURS.index(request.player)
        if isinstance(request, messages.Analyze):
            return {"moves": [] if referee.outcome else [self._choose(referee, player, request)]}
        try:
            referee.replay(Move(request.coords.point, player=player))
        except IllegalMoveError:
            return {"put": False}
        return {"put": True}

    def _choose(self, referee: Referee, player: int, request: messages.Analyze) -> Json:
        """Only the level's own choice: clients play the heaviest move, or draw one by weight."""
        limit = request.constraint
        seconds, effort = float(MAX_SECONDS), None
        if limit.type == "Time":
            seconds = max(1, min(limit.value, MAX_SECONDS * 1000)) / 1000
        else:
            effort = max(1, round(min(limit.value * messages.PLAYOUTS_PER_COMPLEXITY, MAX_EFFORT)))
        with turn_given_to(player, referee):
            point = self._player.choose(referee, seconds, effort=effort, dots_only=True).point
        assert point is not None
        return {"coords": point._asdict(), "weight": 1.0}


def _line(**fields: object) -> str:
    return to_json(fields).decode() + "\n"
