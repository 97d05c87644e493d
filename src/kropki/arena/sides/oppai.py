"""An external engine that speaks oppai's JSON lines."""

from contextlib import suppress

from pydantic import ValidationError

from kropki.arena.errors import ForfeitError, ProtocolError
from kropki.arena.protocols import oppai_messages as messages
from kropki.arena.sides.external import ExternalEngine
from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings


class OppaiEngine(ExternalEngine):
    protocol = "oppai"
    only_rules = "sport"

    def _set_up(self, settings: Settings) -> None:
        self._send(messages.Init(width=settings.width, height=settings.height))
        for player, point in settings.setup:
            self._put(player, point)

    def _think(self, referee: Referee) -> Move:
        for move in referee.moves[self._moves_sent :]:
            # Every other move under the sport rules ends the game.
            assert move.player is not None
            assert move.point is not None
            self._put(move.player, move.point)
        self._moves_sent = len(referee.moves)
        request = messages.Analyze(player=messages.COLOURS[referee.turn], constraint=self._limit())
        moves = self._send(request, "moves").moves
        return Move(moves[0].coords.point) if moves else self._fallback(referee)

    def _limit(self) -> messages.Constraint:
        if self._plan.effort is None:
            return messages.Constraint(type="Time", value=max(1, round(self._plan.seconds * 1000)))
        complexity = self._plan.effort / messages.PLAYOUTS_PER_COMPLEXITY
        return messages.Constraint(type="Complexity", value=complexity)

    def _put(self, player: int, point: Point) -> None:
        coords = messages.Coords(x=point.x, y=point.y)
        request = messages.PutPoint(coords=coords, player=messages.COLOURS[player])
        if not self._send(request, "put").put:
            raise ForfeitError(f"refused a legal dot on {point.name(self._plan.height)}")

    def _send(self, request: messages.Request, *required: str) -> messages.Reply:
        (line,) = self._process.ask(request.model_dump_json(), lambda line: True)
        with suppress(ValidationError):
            reply = messages.Reply.model_validate_json(line)
            if reply.command in (None, request.command) and reply.model_fields_set >= {*required}:
                return reply
        raise ProtocolError(f"{line!r:.120} is no answer to {request.command}")
