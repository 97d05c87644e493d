"""The review of a game: a short search of every move, then longer ones of the likely mistakes.

The work is done in short pieces. The state between them is plain JSON, so that it can be shown,
stored, and continued by another process. `stored` lists its fields.
"""

import math
from copy import deepcopy
from time import perf_counter
from typing import NamedTuple

from kropki.coach.comparing import Analyser, Effort, best_dot, evaluate, expected_lead, legal_line
from kropki.coach.losses import beyond_noise, lead_drop, lead_of, noise_of, without_repeats
from kropki.coach.main_line import MainLine, Turn
from kropki.coach.reasons import MISSED_GROUNDING, explain
from kropki.coach.what_if import after
from kropki.engine.analysis import Analysis
from kropki.records.native import Json, move_data
from kropki.records.record import Record
from kropki.rules.decided import wins_by_grounding
from kropki.rules.move import Move
from kropki.rules.referee import Referee


class _Round(NamedTuple):
    """One pass over the game. A *look* is one comparison of a move with the engine's choice."""

    share: float
    """The share of each player's moves that get a look."""
    min_moves: int
    effort: float
    """For each search, as a multiple of the average effort for a move."""


ROUNDS = (_Round(1, 0, 0.2), _Round(1 / 5, 4, 0.6), _Round(1 / 20, 2, 2))
GAME_SECONDS, MIN_SECONDS, MAX_SECONDS = 40, 0.1, 0.3
"""By default, GAME_SECONDS are spread over the moves, each of which gets from MIN to MAX."""
MIN_MISTAKE = 1.0
"""A loss of fewer points is not shown."""
SAFE_WIN = 0.9
"""Who could win by grounding may play on without blame, if their chance stays above this."""


def advance(
    analyse: Analyser,
    record: Record,
    state: Json | None,
    budget: float,
    seconds: float | None = None,
    *,
    effort: int | None = None,
) -> Json:
    """Review the main line for about `budget` seconds more, and at least one move.

    Each move gets `seconds` on average. For a reproducible result, give `effort` playouts instead.
    """
    deadline = perf_counter() + budget
    if seconds is not None and not 0 < seconds < math.inf:
        raise ValueError(f"seconds must be above 0, not {seconds!r:.40}")
    line = MainLine(record)
    if seconds is None:
        seconds = min(max(GAME_SECONDS / max(1, len(line.turns)), MIN_SECONDS), MAX_SECONDS)
    review = _Review(analyse, line, state, Effort(math.inf if effort else seconds, effort))
    while review.look() and perf_counter() < deadline:
        pass
    return review.state()


def costliest(state: Json, player: int | None = None, count: int = 5) -> list[Json]:
    """The moves that lost a point or more, worst first."""
    own = (move for move in state["moves"] if player in (None, move["player"]))
    mistakes = (move for move in own if move["loss"] >= MIN_MISTAKE)
    return sorted(mistakes, key=lambda move: -move["loss"])[:count]


class _Review:
    def __init__(
        self, analyse: Analyser, line: MainLine, state: Json | None, effort: Effort
    ) -> None:
        self._analyse, self._line, self._effort = analyse, line, effort
        state = deepcopy(state or {})
        self._moves: list[Json] = state.get("moves", [])
        self._looks: list[Json] = state.get("looks", [])
        self._errors: list[float] = state.get("errors", [])
        self._left: list[list[int]] = state.get("left") or self._plan()
        self._last_analysis: dict[tuple[int, int], Analysis | None] = {}
        """Of the position after the last look's move, by its number of moves and player on turn."""

    def state(self) -> Json:
        losses = without_repeats(self._moves, [look["cost"] for look in self._looks])
        for move, loss in zip(self._moves, losses, strict=True):
            move["loss"] = round(loss, 1)
        done = self._next() is None
        return {
            "done": done,
            "progress": 1.0 if done else round(1 - _work(self._left) / _work(self._plan()), 3),
            "moves": self._moves,
            "looks": self._looks,
            "errors": self._errors,
            "left": self._left,
        }

    def look(self) -> bool:
        """Take the next look, if there is one."""
        if (chosen := self._next()) is None:
            return False
        index, stage = chosen
        turn = self._line.turns[index]
        with self._line.before(turn) as referee:
            self._left[stage][referee.turn] -= 1
            move, look = self._assess(referee, turn, index, stage)
        self._moves[index : index + 1], self._looks[index : index + 1] = [move], [look]
        return True

    def _plan(self) -> list[list[int]]:
        """For each round, how many looks each player gets."""
        players = [turn.move.player for turn in self._line.turns]
        counts = [players.count(player) for player in range(self._line.players)]
        return [
            [min(count, max(stage.min_moves, math.ceil(count * stage.share))) for count in counts]
            for stage in ROUNDS
        ]

    def _next(self) -> tuple[int, int] | None:
        """The move to look at, and in which round."""
        if len(self._moves) < len(self._line.turns):
            return len(self._moves), 0
        suspected = self._suspected_losses()
        for stage, left in enumerate(self._left):
            suspects = [
                index
                for index, move in enumerate(self._moves)
                if left[move["player"]]
                and self._looks[index]["round"] < stage
                and suspected[index] >= MIN_MISTAKE / 2
            ]
            if suspects:
                return max(suspects, key=suspected.__getitem__), stage
            left[:] = [0] * len(left)
        return None

    def _suspected_losses(self) -> list[float]:
        differences = without_repeats(self._moves, [look["difference"] for look in self._looks])
        return [
            max(difference, (difference + lead_drop(self._moves, index)) / 2)
            for index, difference in enumerate(differences)
        ]

    def _assess(self, referee: Referee, turn: Turn, index: int, stage: int) -> tuple[Json, Json]:
        move: Json = {
            "number": turn.number,
            "depth": turn.depth,
            "player": referee.turn,
            "move": _pair(turn.move),
            "best": None,
            "loss": 0,
            "line": [],
            "scores": referee.scores,
            "reason": None,
        }
        look: Json = {"round": stage, "cost": 0, "difference": 0, "noise": 0}
        if referee.outcome:
            return move, look
        effort = self._effort.times(ROUNDS[stage].effort)
        seed = 2 * (index * len(ROUNDS) + stage)
        before = None if stage else self._last_analysis.get((turn.played, referee.turn))
        before = before or self._analyse(referee, effort, seed)
        after_played = after_best = evaluate(self._analyse, referee, turn.move, effort, seed + 1)
        self._last_analysis = {(turn.played + 1, after_played.turn): after_played.analysis}
        move["scores"] = [round(score, 1) for score in after_played.scores]
        if after_played.win < SAFE_WIN and (lead := _winning_ground_lead(referee)):
            look["cost"] = look["difference"] = round(max(lead - after_played.lead, MIN_MISTAKE), 2)
            move["reason"] = MISSED_GROUNDING
            return move, look
        best = best_dot(referee, before)
        if best is None or not _can_be_a_mistake(referee, turn.move):
            return move, look
        if best.point != turn.move.point:
            after_best = evaluate(self._analyse, referee, best, effort, seed + 1)
            if not stage:
                error = expected_lead(referee, referee.turn, before) - after_best.lead
                self._errors.append(round(error, 1))
        line = legal_line(referee, best, after_best.principal_variation)
        move["best"], move["line"] = _pair(best), list(map(move_data, line))
        difference = after_best.lead - after_played.lead
        look["noise"] = self._looks[index]["noise"] if stage else noise_of(self._errors)
        noise = look["noise"] * math.sqrt(ROUNDS[0].effort / ROUNDS[stage].effort)
        look["cost"] = round(beyond_noise(difference, noise), 2)
        look["difference"] = round(max(0, difference), 2)
        if stage and look["cost"] >= MIN_MISTAKE:
            move["reason"] = explain(referee, turn.move, best)
        return move, look


def _winning_ground_lead(referee: Referee) -> float:
    """The lead of the player on turn after grounding, or 0 unless that wins."""
    player = referee.turn
    if not referee.rules.grounding or not wins_by_grounding(referee, player):
        return 0
    with after(referee, Move(action="ground")):
        return lead_of(player, referee.scores)


def _can_be_a_mistake(referee: Referee, move: Move) -> bool:
    """Grounding gives up points on purpose, so it is a mistake only if it loses the game."""
    if move.action != "ground":
        return move.action != "lines"
    with after(referee, move):
        return referee.outcome is not None and move.player not in referee.outcome.winners


def _work(looks: list[list[int]]) -> float:
    """A first look takes two searches, and a later one three."""
    return sum(
        sum(counts) * stage.effort * (3 if number else 2)
        for number, (stage, counts) in enumerate(zip(ROUNDS, looks, strict=True))
    )


def _pair(move: Move) -> list[int] | None:
    return list(move.point) if move.point else None
