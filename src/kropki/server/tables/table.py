"""A table is its terms and its events. Both are stored, so their form is kept for good."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from kropki.records.native import from_data, move_data, read_move, to_data
from kropki.records.record import Line, Record
from kropki.rules.move import Move, as_circuits
from kropki.rules.outcome import Ending
from kropki.rules.point import Circuit
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings
from kropki.server.tables.clocks import DAY, MAX_LAG, TimeControl

Json = dict[str, Any]
Event = Json
"""Has a `kind`, which names the `_on_…` method that applies it, and the running time `at`."""
Status = Literal["open", "live", "over", "deleted"]
TableEnding = Ending | Literal["claim", "abandoned"]

NOTES: tuple[str, ...] = ("comment", "joined", "implied")
COMPUTER_OVERDUE = 10
"""Seconds after which any server takes up a computer's turn, in case its own has died."""
_MOST_LIGHT_POINTS = 60 * 40
_REQUESTS_REMEMBERED = 64


def settings_data(settings: Settings) -> Json:
    """A record with no moves."""
    return to_data(Record(settings, [Line(None)]))


def circuit_dots(event: Event) -> int:
    return sum(map(len, event.get("pools") or event.get("step", {}).get("circuits", ())))


@dataclass
class Seat:
    visitor: str | None = None
    level: int | None = None
    """The computer plays here, standing in for `visitor` if there is one."""
    kept_for: str | None = None
    """Who alone may take this seat of a rematch."""

    @property
    def free(self) -> bool:
        return self.visitor is None and self.level is None


@dataclass
class Offer:
    kind: Literal["finish", "takeback"]
    number: int
    """The event that made it, by which an answer names it."""
    seat: int
    agreed: set[int]
    keep: int = 0
    """The moves that a takeback leaves."""
    pools: tuple[Circuit, ...] = ()


@dataclass
class Presence:
    heard: dict[str, float] = field(default_factory=dict)
    """When each player last did anything."""
    away: dict[str, float] = field(default_factory=dict)
    """Since when each missing player has been missing."""
    shown: bool = False
    """Whether the only person of a timed game has it on their screen."""
    paused_at: float | None = None
    """When they left that screen, which stops their clock."""


class Table:
    def __init__(self, game_id: str, terms: Json, events: Iterable[Event] = ()) -> None:
        self.id = game_id
        self.terms = terms
        self.host: str = terms["host"]
        self.public: bool = terms["public"]
        self.rated: bool = terms["rated"]
        self.seats = [Seat(**seat) for seat in terms["seats"]]
        self.referee = Referee(from_data(terms["settings"]).settings)
        self.control = TimeControl(**terms["clock"]) if terms["clock"] else None
        self.version = 0
        """How many events have been applied."""
        self.stamp = 0
        """The version at which the computers' task last changed."""
        self.changed_at: float = terms["at"]
        self.turn_began: float | None = None
        """None until the first move, which is free."""
        self.notes: dict[int, Json] = {}
        """What an earlier record says of a move, by its index, besides the move itself."""
        self.clocks: list[float | None] = []
        """What each move left its player with."""
        self.left = self._left_after_last_moves()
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
        self.requests: deque[str] = deque(maxlen=_REQUESTS_REMEMBERED)
        """The latest that were carried out, in case one of them arrives again."""
        self.invitations: set[str] = set()
        self.chat: list[Json] = []
        self.seats_given_up = 0
        self.presence = Presence()
        self.rematch: str | None = None
        self.deleted = False
        self.circuit_dots = 0
        """In all its events, also those taken back."""
        self.apply(events)

    @property
    def heavy(self) -> bool:
        """Whether judging one move can take more than a few hundredths of a second."""
        sheet = self.referee.sheet
        return self.referee.rules.by_hand or sheet.width * sheet.height > _MOST_LIGHT_POINTS

    @property
    def weight(self) -> int:
        """Roughly the kilobytes that it takes in memory."""
        return self.version + (len(self.referee.sheet.dots) * 10 + self.circuit_dots * 150) // 1000

    @property
    def status(self) -> Status:
        if self.deleted:
            return "deleted"
        if self.referee.outcome or self.abandoned:
            return "over"
        return "open" if any(seat.free for seat in self.seats) else "live"

    @property
    def ending(self) -> TableEnding | None:
        if not (outcome := self.referee.outcome):
            return "abandoned" if self.abandoned else None
        return "claim" if len(self.referee.moves) - 1 in self.claims else outcome.ending

    @property
    def stood_in(self) -> list[int]:
        """How many of each seat's moves the computer made in its holder's place."""
        counts = Counter(self.referee.moves[index].player for index in self.stand_ins)
        return [counts[seat] for seat in range(len(self.seats))]

    @property
    def people(self) -> set[str]:
        return {seat.visitor for seat in self.seats if seat.visitor}

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(len(self.seats)) if seat not in self.referee.out]

    def seats_of(self, visitor: str | None) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if visitor and seat.visitor == visitor]

    @property
    def awaited_computer(self) -> int | None:
        """The seat of a computer that has an offer to answer, or else a move to make."""
        if self.status != "live":
            return None
        undecided = [s for s in self.playing if self.offer and s not in self.offer.agreed]
        return next((s for s in (*undecided, self.referee.turn) if self.seats[s].level), None)

    def time_left(self, now: float) -> float | None:
        """What the player on turn has left, if a clock is running. Computers have none."""
        turn = self.referee.turn
        if not self.control or self.turn_began is None:
            return None
        if self.status != "live" or self.seats[turn].level:
            return None
        return self.left[turn] - self._spent(now)

    @property
    def first_move_due(self) -> float | None:
        """The first move is free, but a timed or rated game must not wait for it for ever."""
        waiting = self.status == "live" and self.turn_began is None and len(self.people) > 1
        if not (waiting and (self.control or self.rated)):
            return None
        return self.changed_at + max(self.control.seconds if self.control else 0, DAY)

    @property
    def due(self) -> float | None:
        """When the table next needs the server, even if nobody is connected."""
        times = [self.first_move_due]
        if self.awaited_computer is not None:
            times.append(self.changed_at + COMPUTER_OVERDUE)
        began = self.turn_began if self.presence.paused_at is None else None
        if began is not None and (left := self.time_left(began)) is not None:
            times.append(began + left + MAX_LAG)
        return min((time for time in times if time is not None), default=None)

    def record_data(self) -> Json:
        steps = [
            move_data(move) | ({} if clock is None else {"clock": clock})
            for move, clock in zip(self.referee.moves, self.clocks, strict=True)
        ]
        for index, notes in self.notes.items():
            steps[index] |= notes
        return settings_data(self.referee.settings) | {"moves": steps}

    def apply(self, events: Iterable[Event]) -> None:
        for event in events:
            self.version += 1
            self.circuit_dots += circuit_dots(event)
            if request := event.get("request"):
                self.requests.append(request)
            if visitor := event.get("by"):
                self._hear(visitor, event["at"])
            getattr(self, f"_on_{event['kind']}")(event)

    def _on_earlier(self, event: Event) -> None:
        """A move of the record from which this game plays on."""
        self._push(event["step"])

    def _on_move(self, event: Event) -> None:
        turn, index = self.referee.turn, len(self.referee.moves)
        move = self._push(event["step"])
        seat = Seat() if move.player is None else self.seats[move.player]
        if seat.visitor and seat.level:
            self.stand_ins[index] = seat.level
        if move.action == "timeout" and "clock" not in event["step"]:
            self.claims.add(index)
        self.ratings = event.get("ratings")
        if move.player is not None and "clock" in event["step"]:
            self.left[move.player] = event["step"]["clock"]
        if move.player == turn:
            self.turn_began = event["at"]
        self._position_changed(event)

    def _on_undo(self, event: Event) -> None:
        while len(self.referee.moves) > event["keep"]:
            self.referee.undo()
            self.clocks.pop()
            self.notes.pop(len(self.referee.moves), None)
            self.stand_ins.pop(len(self.referee.moves), None)
        self.computers_that_offered.clear()
        self.left = self._left_after_last_moves()
        self.rematch = None
        self._restart_turn(event["at"])
        self._position_changed(event)

    def _on_offer(self, event: Event) -> None:
        self._position_changed(event)
        self.offer = Offer(
            event["offer"],
            self.version,
            event["seat"],
            set(event["agreed"]),
            event.get("keep", 0),
            as_circuits(event.get("pools", ())),
        )
        if self.seats[event["seat"]].level:
            self.computers_that_offered.add(event["seat"])

    def _on_accept(self, event: Event) -> None:
        assert self.offer
        self.offer.agreed.update(event["seats"])
        self.stamp = self.version

    def _on_decline(self, event: Event) -> None:
        assert self.offer
        offer = self.offer
        self._position_changed(event)
        if event["seat"] != offer.seat:
            self.declined = {"kind": offer.kind, "seat": event["seat"]}

    def _on_sit(self, event: Event) -> None:
        self.seats[event["seat"]].visitor = event["by"]
        self._name(event["seat"], event["name"])
        self._position_changed(event)

    def _on_stand(self, event: Event) -> None:
        name = self.referee.settings.names[event["seat"]]
        for line in self.chat:
            if line["seat"] == event["seat"] and "left" not in line:
                line |= {"name": name or line["name"], "left": True}
        self.seats_given_up += 1
        self.seats[event["seat"]] = Seat()
        self._name(event["seat"], "")

    def _on_computer(self, event: Event) -> None:
        self.seats[event["seat"]].level = event["level"]
        if "name" in event:
            self._name(event["seat"], event["name"])
        self._position_changed(event)

    def _on_invitation(self, event: Event) -> None:
        self.invitations.add(event["digest"])

    def _on_chat(self, event: Event) -> None:
        self.chat.append({key: event[key] for key in ("seat", "name", "text")})

    def _on_away(self, event: Event) -> None:
        self.presence.away[event["visitor"]] = event["at"]

    def _on_back(self, event: Event) -> None:
        """Being heard from is all that it does."""

    def _on_pause(self, event: Event) -> None:
        self.presence.shown, self.presence.paused_at = False, event["at"]

    def _on_resume(self, event: Event) -> None:
        if self.turn_began is not None:
            self.turn_began = event["at"] - self._spent(event["at"])
        self.presence.shown, self.presence.paused_at = True, None

    def _on_abandon(self, event: Event) -> None:
        self.abandoned = True
        self._position_changed(event)

    def _on_rematch(self, event: Event) -> None:
        self.rematch = event["id"]

    def _on_delete(self, event: Event) -> None:
        self.deleted = True

    def _hear(self, visitor: str, at: float) -> None:
        """A player who acts is back, and takes their seat from the computer again."""
        self.presence.heard[visitor] = at
        if self.presence.away.pop(visitor, None) is None:
            return
        for seat in self.seats_of(visitor):
            if self.seats[seat].level:
                self.seats[seat].level = None
                self.stamp = self.version
                if seat == self.referee.turn:
                    self._restart_turn(at)

    def _push(self, step: Json) -> Move:
        if notes := {key: step[key] for key in NOTES if key in step}:
            self.notes[len(self.referee.moves)] = notes
        self.clocks.append(step.get("clock"))
        return self.referee.replay(read_move(step))

    def _position_changed(self, event: Event) -> None:
        self.offer = self.declined = None
        self.stamp, self.changed_at = self.version, event["at"]

    def _spent(self, now: float) -> float:
        """On this turn, so far."""
        assert self.turn_began is not None
        paused_at = self.presence.paused_at
        return max((now if paused_at is None else paused_at) - self.turn_began, 0)

    def _restart_turn(self, at: float) -> None:
        if self.turn_began is not None:
            self.turn_began = at

    def _name(self, seat: int, name: str) -> None:
        names = list(self.referee.settings.names)
        names[seat] = name
        self.referee.settings = replace(self.referee.settings, names=tuple(names))

    def _left_after_last_moves(self) -> list[float]:
        left = [self.control.seconds if self.control else 0.0] * len(self.seats)
        for move, clock in zip(self.referee.moves, self.clocks, strict=True):
            if move.player is not None and clock is not None:
                left[move.player] = clock
        return left
