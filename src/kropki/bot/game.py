"""A bot at one table. One task reads the stream, and the other acts on the latest state."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from kropki.arena.adjudication import adjudicate
from kropki.bot import policy
from kropki.bot.client import Client, RefusedError
from kropki.bot.engine import FAILURES, Engine, Side
from kropki.bot.state import Offer, State
from kropki.rules.move import Move
from kropki.rules.referee import Referee

TRIES = 3
"""For one move. An engine that fails is started anew, and after the last try the bot resigns."""
IDLE_SECONDS = 300
"""Then the engine is closed until it is needed, so that a slow game holds no memory or place."""
log = logging.getLogger(__name__)


class Game:
    _state: State
    _referee: Referee
    """It follows `_moves` only between moves, since the engine uses it from another thread."""

    def __init__(self, client: Client, side: Side, visitor: str, game_id: str) -> None:
        self._client, self._side, self._visitor = client, side, visitor
        self._path = f"/games/{game_id}"
        self._engine = Engine(side)
        self.active = True
        self._changed = asyncio.Event()
        self._received = 0.0
        self._moves: list[Move] = []
        """A new list for each new position, so that it also tells positions apart."""
        self._done_with: list[Move] | None = None
        """The position which the bot's own request has left, though the stream may not say so."""
        self._answered: int | None = None
        self._has_offered = False

    async def run(self) -> None:
        """Answer the challenge, if it is one, and play to the end."""
        try:
            async with asyncio.TaskGroup() as tasks:
                reading = tasks.create_task(self._read())
                await self._play()
                reading.cancel()
        except* RefusedError as refusals:
            log.warning("%.13s: %s", self._path[1:], refusals.exceptions[0])
        finally:
            await asyncio.to_thread(self._engine.close)

    async def _read(self) -> None:
        async for data in self._client.follow(f"{self._path}/events"):
            self._state = state = State.model_validate_json(data)
            self._received = monotonic()
            if state.moves or state.kept < len(self._moves):
                self._moves = self._moves[: state.kept] + state.moves
            self._changed.set()

    async def _play(self) -> None:
        await self._changed.wait()
        state = self._state
        first = state.turn if not self._moves else self._moves[0].player or 0
        self._referee = Referee(replace(state.settings, setup=state.start_dots, first=first))
        if state.status == "open" and not await self._answer_challenge():
            return
        if state.tournament:
            # The rival's first move starts the clock, so the engine should be ready by then.
            with suppress(*FAILURES):
                await asyncio.to_thread(self._engine.prepare, self._referee)
        while self._state.status in ("open", "live"):
            self._changed.clear()
            if self._state.status == "live":
                holders = [seat.visitor for seat in self._state.seats]
                # The challenger may have given the seat to the computer instead.
                if self._visitor not in holders:
                    return
                await self._act(holders.index(self._visitor))
            await self._wait()
        winners = ", ".join(self._state.seats[seat].name or "?" for seat in self._state.winners)
        log.info("%s ended by %s; won by %s", self._state, self._state.ending, winners or "nobody")

    async def _wait(self) -> None:
        try:
            await asyncio.wait_for(self._changed.wait(), IDLE_SECONDS)
        except TimeoutError:
            self.active = False
            await asyncio.to_thread(self._engine.close)
            await self._changed.wait()
            self.active = True

    async def _answer_challenge(self) -> bool:
        """Only a running engine can say whether it takes these terms."""
        try:
            await asyncio.to_thread(self._engine.start, self._referee.settings)
        except FAILURES as error:
            log.info("%s declined: %s", self._state, error)
            await self._post("leave")
            return False
        await self._post("join")
        log.info("%s accepted", self._state)
        return True

    async def _act(self, seat: int) -> None:
        moves = self._moves
        await asyncio.to_thread(_catch_up, self._referee, moves)
        if moves is not self._moves or seat in self._referee.out:
            return
        await self._answer_offer(seat)
        if self._state.turn == seat and self._is_current(moves):
            move = await self._think(seat)
            # A move would end an offer that has come meanwhile, and leave it unanswered.
            if self._is_current(moves):
                await self._answer_offer(seat)
            if self._is_current(moves):
                await self._send(move, seat)
        elif self._state.turn != seat and self._is_current(moves):
            await self._offer_finish()

    def _is_current(self, moves: list[Move]) -> bool:
        return moves is self._moves and moves is not self._done_with

    async def _think(self, seat: int) -> Move:
        referee, engine, state, received = self._referee, self._engine, self._state, self._received
        if referee.rules.grounding and (grounding := adjudicate(referee)):
            return grounding
        for _ in range(TRIES):
            try:
                await asyncio.to_thread(engine.prepare, referee)
                waited = monotonic() - received
                seconds = policy.thinking_time(state, referee, waited, self._side.seconds)
                left = policy.time_left(state, waited)
                # An engine that hangs must leave time for another try.
                timeout = None if left is None else max(left / 2, 1.5 * seconds, 1)
                return await asyncio.to_thread(engine.choose, referee, seconds, timeout)
            except Exception as error:
                # Even a fault in our own engine must not end the bot's other games.
                log.warning("%s: the engine failed: %s", state, error)
                await asyncio.to_thread(engine.close)
        return Move(action="resign")

    async def _send(self, move: Move, seat: int) -> None:
        self._done_with = self._moves
        turn = {"number": len(self._moves), "thought": monotonic() - self._received}
        try:
            if move.point:
                dot = move.point._asdict() | {"circuits": move.circuits}
                await self._client.post(f"{self._path}/moves", **turn, **dot)
            elif move.action == "resign":
                await self._post("resign", seat=seat)
            else:
                await self._post(move.action, **turn)
        except RefusedError as refusal:
            # The game has moved on or ended, and the stream is about to say so.
            log.info("%s: a move was refused: %s", self._state, refusal)

    async def _answer_offer(self, seat: int) -> None:
        offer, moves = self._state.offer, self._moves
        if not offer or seat in offer.agreed or offer.number == self._answered:
            return
        self._answered, accepted = offer.number, await self._agrees_to(offer, seat)
        with suppress(RefusedError):
            after = await self._post("accept" if accepted else "decline", offer=offer.number)
            if accepted and not after["offer"]:
                self._done_with = moves

    async def _agrees_to(self, offer: Offer, seat: int) -> bool:
        """It grants every takeback, as the server's own computer does."""
        return offer.kind == "takeback" or await asyncio.to_thread(
            policy.accepts_finish, self._referee, seat, offer.pools
        )

    async def _offer_finish(self) -> None:
        """Once, and on the rival's turn, since the bot's own move would end the offer."""
        if self._has_offered or self._state.offer:
            return
        if count := await asyncio.to_thread(policy.settled_count, self._referee):
            with suppress(RefusedError):
                await self._post("finish", pools=count.circuits, number=len(self._referee.moves))
                self._has_offered = True

    async def _post(self, action: str, **fields: Any) -> Any:
        return await self._client.post(f"{self._path}/actions", action=action, **fields)


def _catch_up(referee: Referee, moves: list[Move]) -> None:
    while referee.moves != moves[: len(referee.moves)]:
        referee.undo()
    for move in moves[len(referee.moves) :]:
        referee.replay(move)
