"""An outside engine that speaks oppai's JSON lines."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

from kropki.arena.errors import ForfeitError, ProtocolError
from kropki.arena.protocols import oppai_messages as messages
from kropki.arena.sides.outside import OutsideEngine
from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings

Reply = TypeVar("Reply", bound=BaseModel)


class OppaiEngine(OutsideEngine):
    protocol = "oppai"
    only_rules = "sport"
    _moves_known = 0

    def _set_up(self, settings: Settings) -> None:
        self._send(messages.Init(width=settings.width, height=settings.height), messages.InitReply)
        for player, point in settings.setup:
            self._put(player, point)

    def _think(self, referee: Referee) -> Move | None:
        for move in referee.moves[self._moves_known :]:
            # Every other move under the sport rules ends the game.
            assert move.player is not None
            assert move.point is not None
            self._put(move.player, move.point)
        self._moves_known = len(referee.moves)
        request = messages.Analyze(player=messages.COLOURS[referee.turn], constraint=self._limit())
        moves = self._send(request, messages.AnalyzeReply).moves
        return Move(moves[0].coords.point) if moves else None

    def _limit(self) -> messages.Constraint:
        if self._plan.effort is None:
            return messages.Constraint(type="Time", value=max(1, round(self._plan.seconds * 1000)))
        complexity = self._plan.effort / messages.PLAYOUTS_A_COMPLEXITY
        return messages.Constraint(type="Complexity", value=complexity)

    def _put(self, player: int, point: Point) -> None:
        coords = messages.Coords(x=point.x, y=point.y)
        request = messages.PutPoint(coords=coords, player=messages.COLOURS[player])
        if not self._send(request, messages.PutPointReply).put:
            raise ForfeitError(f"refused a legal dot on {point.name(self._plan.height)}")

    def _send(self, request: BaseModel, expected: type[Reply]) -> Reply:
        (line,) = self._ask(request.model_dump_json(), lambda line: True)
        try:
            return expected.model_validate_json(line)
        except ValidationError:
            raise ProtocolError(f"{line!r:.120} is no answer to {type(request).__name__}") from None
