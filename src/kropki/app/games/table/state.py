"""A table's state, which follows from its settings and its events."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, assert_never

from kropki.app.fields import Json
from kropki.app.games.table import events as ev
from kropki.app.games.table.clocks import DAY, MAX_LAG
from kropki.app.games.table.settings import Seat, TableSettings, settings_data
from kropki.records.native import from_data, move_data
from kropki.rules.move import Move
from kropki.rules.outcome import Ending
from kropki.rules.point import Circuit
from kropki.rules.referee import Referee

Status = Literal["open", "live", "over", "deleted"]
TableEnding = Ending | Literal["claim", "abandoned", "no-show"]

COMPUTER_OVERDUE = 10
"""Seconds after which any server takes up a computer's turn, in case its own has died."""
MAX_UNTIMED_TURN = 7 * DAY
"""In a tournament, whose round must end even if a game has no clock."""
_MAX_QUICK_POINTS = 60 * 40
_REQUESTS_REMEMBERED = 64


class Offer(NamedTuple):
    kind: ev.OfferKind
    number: int
    """The number of the event that made it. An answer names the offer by this."""
    seat: int
    agreed: list[int]
    keep: int
    """The moves that a takeback leaves."""
    pools: tuple[Circuit, ...]


@dataclass
class Presence:
    heard: dict[str, float] = field(default_factory=dict)
    """When each player last did anything."""
    away: dict[str, float] = field(default_factory=dict)
    """Since when each missing player has been missing."""
    shown: bool = False
    """Whether the only person of a timed game has it on their screen."""
    paused_at: float | None = None
    """When the clocks stopped: that person left the screen, or other devices were shut out."""
    heard_in_pause: set[str] = field(default_factory=set)
    """Who has done anything since then."""


class Table:
    def __init__(self, game_id: str, settings: TableSettings) -> None:
        self.id, self.settings = game_id, settings
        self.host, self.public, self.rated = settings.host, settings.public, settings.rated
        self.control, self.tournament = settings.clock, settings.tournament
        self.seats = [replace(seat) for seat in settings.seats]
        self.referee = Referee(from_data(settings.game).settings)
        self.version = 0
        """How many events have been applied."""
        self.task_version = 0
        """The version at which the computers' task last changed. Chat, say, leaves it alone."""
        self.changed_at = settings.at
        self.turn_began: float | None = None
        """None until the first move made here, which is not timed."""
        self.notes: dict[int, Json] = {}
        """What an earlier record says of a move, by its index, besides the move itself."""
        self.clocks: list[float | None] = []
        """The seconds that each move left its player with."""
        self._move_versions: list[int] = []
        """The version that each move made."""
        self.times = self._times_after_last_moves()
        """Each player's seconds, as their last move left them."""
        self.offer: Offer | None = None
        self.declined: Json | None = None
        self.computers_that_offered: set[int] = set()
        self.stand_ins: dict[int, int] = {}
        """The level of the computer that made a move for a missing player, by the move's index."""
        self.claims: set[int] = set()
        """The indices of the timeouts that a rival claimed, where no flag fell."""
        self.abandoned = False
        self.ratings: list[list[int]] | None = None
        """Each player's rating before this game and after it, if it moved them."""
        self.voided = False
        self.requests: deque[str] = deque(maxlen=_REQUESTS_REMEMBERED)
        """The idempotency keys of the latest requests, in case one of them arrives again."""
        self.invitations: set[str] = set()
        self.chat: list[Json] = []
        self.chat_edits = 0
        """How often lines that watchers may have were changed or removed."""
        self.presence = Presence()
        self.rematch: str | None = None
        self.deleted = False
        self.circuit_dots = 0
        """How many dots the circuits of all its events have, also of moves taken back."""
        self.listing: Json | None = None
        """Kept while a change is stored, published and answered, since each of these needs it."""

    @property
    def slow(self) -> bool:
        """Whether judging one move can take more than a few hundredths of a second."""
        sheet = self.referee.sheet
        return self.referee.rules.by_hand or sheet.width * sheet.height > _MAX_QUICK_POINTS

    @property
    def kilobytes(self) -> int:
        """Roughly what it takes in memory."""
        return self.version + (len(self.referee.sheet.dots) * 10 + self.circuit_dots * 150) // 1000

    @property
    def status(self) -> Status:
        if self.deleted:
            return "deleted"
        if self.referee.outcome or self.abandoned:
            return "over"
        for seat in self.seats:
            if seat.free:
                return "open"
        return "live"

    @property
    def ending(self) -> TableEnding | None:
        if not (outcome := self.referee.outcome):
            return "abandoned" if self.abandoned else None
        if self.tournament and outcome.ending == "timeout":
            loser = self.referee.moves[-1].player
            if not self.has_moved(loser):
                return "no-show"
        return "claim" if len(self.referee.moves) - 1 in self.claims else outcome.ending

    @property
    def stood_in(self) -> list[int]:
        """How many of each seat's moves the computer made in its holder's place."""
        players = [self.referee.moves[index].player for index in self.stand_ins]
        return list(map(players.count, range(len(self.seats))))

    @property
    def people(self) -> set[str]:
        return {seat.visitor for seat in self.seats if seat.visitor}

    @property
    def members(self) -> set[str]:
        """Those who have it among their games."""
        return self.people | {self.host}

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(len(self.seats)) if seat not in self.referee.out]

    def seats_of(self, visitor: str | None) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if visitor and seat.visitor == visitor]

    def has_moved(self, seat: int | None) -> bool:
        return any(m.player == seat and m.action != "timeout" for m in self.referee.moves)

    @property
    def correspondence(self) -> bool:
        """Whether players are expected to leave between moves."""
        if self.control:
            return self.control.correspondence
        return self.tournament is not None and self.tournament.wait >= DAY

    @property
    def awaited_computer(self) -> int | None:
        """The seat of a computer that has an offer to answer, or else a move to make."""
        if self.status != "live":
            return None
        undecided = [s for s in self.playing if self.offer and s not in self.offer.agreed]
        return next((s for s in (*undecided, self.referee.turn) if self.seats[s].level), None)

    def spent(self, now: float) -> float:
        """The seconds that this turn has taken so far."""
        assert self.turn_began is not None
        paused_at = self.presence.paused_at
        return max((now if paused_at is None else paused_at) - self.turn_began, 0)

    def time_left(self, now: float) -> float | None:
        """Seconds until the flag falls, if a clock is running. Computers have none."""
        turn = self.referee.turn
        if not self.control or self.turn_began is None:
            return None
        if self.status != "live" or self.seats[turn].level:
            return None
        return self.times[turn] + self.control.delay - self.spent(now)

    @property
    def first_move_due(self) -> float | None:
        """The first move is not timed, but a timed or rated game must not wait for ever."""
        waiting = self.status == "live" and self.turn_began is None and len(self.people) > 1
        if self.tournament or not (waiting and (self.control or self.rated)):
            return None
        return self.changed_at + max(self.control.seconds if self.control else 0, DAY)

    @property
    def forfeit_due(self) -> float | None:
        """When the player on turn forfeits a tournament's game, whatever their clock shows."""
        if not self.tournament or self.status != "live" or self.presence.paused_at is not None:
            return None
        began = self.settings.at if self.turn_began is None else self.turn_began
        if not self.has_moved(self.referee.turn):
            return began + self.tournament.wait
        return None if self.control else began + max(MAX_UNTIMED_TURN, self.tournament.wait)

    @property
    def due(self) -> float | None:
        """When the table next needs the scheduler, even if nobody is connected."""
        times = [self.first_move_due, self.forfeit_due]
        if self.awaited_computer is not None:
            times.append(self.changed_at + COMPUTER_OVERDUE)
        began = self.turn_began if self.presence.paused_at is None else None
        if began is not None and (left := self.time_left(began)) is not None:
            times.append(began + left + MAX_LAG)
        return min((time for time in times if time is not None), default=None)

    def moves_kept_since(self, version: int) -> int:
        """How many of an earlier version's moves have not been taken back."""
        return bisect_right(self._move_versions, version)

    def record_data(self) -> Json:
        steps = [
            move_data(move) | ({} if clock is None else {"clock": clock})
            for move, clock in zip(self.referee.moves, self.clocks, strict=True)
        ]
        for index, notes in self.notes.items():
            steps[index] |= notes
        return settings_data(self.referee.settings) | {"moves": steps}

    def apply(self, events: Iterable[ev.Event]) -> None:
        self.listing = None
        for event in events:
            self.version += 1
            self.circuit_dots += ev.circuit_dots(event)
            if event.request:
                self.requests.append(event.request)
            if event.by:
                self._hear(event.by, event.at)
            self._apply(event)

    def _apply(self, event: ev.Event) -> None:  # noqa: C901 (one case for each kind of event)
        match event:
            case ev.Moved():
                self._move(event)
            case ev.EarlierMove(step=step):
                self._push(step)
                self.turn_began = None
                self._position_changed(event)
            case ev.TookBack():
                self._take_back(event)
            case ev.Offered(seat=seat, agreed=agreed, keep=keep, pools=pools):
                self._position_changed(event)
                self.offer = Offer(event.offer, self.version, seat, sorted(agreed), keep, pools)
                if self.seats[seat].level:
                    self.computers_that_offered.add(seat)
            case ev.Accepted(seats=seats):
                assert self.offer
                self.offer = self.offer._replace(agreed=sorted({*self.offer.agreed, *seats}))
                self.task_version = self.version
            case ev.Declined(seat=seat):
                offer = self.offer
                assert offer
                self._position_changed(event)
                if seat != offer.seat:
                    self.declined = {"kind": offer.kind, "seat": seat}
            case ev.Abandoned():
                self.abandoned = True
                self._position_changed(event)
            case ev.SatDown(seat=seat):
                self.seats[seat].visitor = event.by
                self._name(seat, event.name)
                self._position_changed(event)
            case ev.StoodUp(seat=seat):
                if self.seats[seat].kept_for:
                    kind = "challenge" if self.settings.challenge else "rematch"
                    self.declined = {"kind": kind, "seat": seat}
                self._vacate(seat)
            case ev.ComputerSeated(seat=seat):
                self.seats[seat].level = event.level
                if event.name:
                    self._name(seat, event.name)
                self._position_changed(event)
            case ev.Invited(digest=digest):
                self.invitations.add(digest)
            case ev.WentAway(visitor=visitor):
                self.presence.away[visitor] = event.at
            case ev.CameBack():
                pass  # Any event by a player shows that they are back.
            case ev.Paused():
                self.presence.shown, self.presence.paused_at = False, event.at
                self.presence.heard_in_pause.clear()
            case ev.Resumed():
                if self.turn_began is not None:
                    self.turn_began = event.at - self.spent(event.at)
                self.presence.shown, self.presence.paused_at = len(self.people) == 1, None
            case ev.Said():
                line = {"seat": event.seat, "name": event.name, "text": event.text}
                self.chat.append(line | {"visitor": event.by, "number": self.version})
            case ev.RematchNamed():
                self.rematch = event.id
            case ev.Deleted():
                self.deleted = True
            case _:
                self._moderate(event)

    def _moderate(self, event: ev.Moderated) -> None:
        match event:
            case ev.LineRemoved():
                self.chat = [line for line in self.chat if line["number"] != event.line]
                self.chat_edits += 1
            case ev.Renamed():
                for seat, name in event.seats.items():
                    self._name(seat, name)
                for line in self.chat:
                    if line["visitor"] == event.visitor:
                        line["name"] = event.name
                self.chat_edits += 1
            case ev.TournamentRenamed():
                assert self.tournament
                self.tournament = self.tournament.model_copy(update={"name": event.name})
            case ev.Voided():
                self.voided = True
            case _:
                assert_never(event)

    def _move(self, event: ev.Moved) -> None:
        turn, index, clock = self.referee.turn, len(self.referee.moves), event.step.clock
        move = self._push(event.step)
        seat = Seat() if move.player is None else self.seats[move.player]
        if seat.visitor and seat.level:
            self.stand_ins[index] = seat.level
        if move.action == "timeout" and clock is None:
            self.claims.add(index)
        self.ratings = event.ratings
        if move.player == turn:
            self.turn_began = event.at
        self._position_changed(event)

    def _take_back(self, event: ev.TookBack) -> None:
        while len(self.referee.moves) > event.keep:
            self.referee.undo()
            self.clocks.pop()
            self._move_versions.pop()
            self.notes.pop(len(self.referee.moves), None)
            self.stand_ins.pop(len(self.referee.moves), None)
        self.computers_that_offered.clear()
        self.times = self._times_after_last_moves()
        self.rematch = None
        self._restart_turn(event.at)
        self._position_changed(event)

    def _vacate(self, seat: int) -> None:
        """The leaver's chat lines keep their name, so that they do not pass to the next holder."""
        name = self.referee.settings.names[seat]
        for line in self.chat:
            if line["seat"] == seat and "left" not in line:
                line |= {"name": name or line["name"], "left": True}
        self.chat_edits += 1
        self.seats[seat] = Seat()
        self._name(seat, "")

    def _hear(self, visitor: str, at: float) -> None:
        """A player who acts is back, and takes their seat from the computer again."""
        self.presence.heard[visitor] = at
        self.presence.heard_in_pause.add(visitor)
        if self.presence.away.pop(visitor, None) is None:
            return
        for seat in self.seats_of(visitor):
            if self.seats[seat].level:
                self.seats[seat].level = None
                self.task_version = self.version
                if seat == self.referee.turn:
                    self._restart_turn(at)

    def _push(self, step: ev.Step) -> Move:
        if step.comment or step.joined or step.implied:
            notes = step.model_dump(include={"comment", "joined", "implied"}, exclude_defaults=True)
            self.notes[len(self.referee.moves)] = notes
        self.clocks.append(step.clock)
        self._move_versions.append(self.version)
        move = self.referee.replay(step.move)
        if move.player is not None and step.clock is not None:
            self.times[move.player] = step.clock
        return move

    def _position_changed(self, event: ev.Event) -> None:
        self.offer = self.declined = None
        self.task_version, self.changed_at = self.version, event.at

    def _restart_turn(self, at: float) -> None:
        if self.turn_began is not None:
            self.turn_began = at

    def _name(self, seat: int, name: str) -> None:
        names = list(self.referee.settings.names)
        names[seat] = name
        self.referee.settings = replace(self.referee.settings, names=tuple(names))

    def _times_after_last_moves(self) -> list[float]:
        left = [self.control.seconds if self.control else 0.0] * len(self.seats)
        for move, clock in zip(self.referee.moves, self.clocks, strict=True):
            if move.player is not None and clock is not None:
                left[move.player] = clock
        return left
