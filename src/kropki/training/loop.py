"""A round of training: self-play, learning, a gate, and promotion if the candidate passes it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from statistics import fmean
from time import process_time

import numpy as np

from kropki.arena.game import Result
from kropki.arena.match import play_match
from kropki.arena.plan import Plan
from kropki.arena.ratings import Sprt
from kropki.arena.standings import Standings
from kropki.arena.workers import Workers
from kropki.engine.eval.network_weights import ALL_RULES, Weights, read_weights
from kropki.engine.eval.shape import deepened
from kropki.records.files import write_whole
from kropki.training.batches import plan_batches, play_batch
from kropki.training.folder import TrainingFolder
from kropki.training.learner import fit
from kropki.training.plot import plot_strength
from kropki.training.state import Round, RunState

REUSE = 5
"""How often a sample is learned from, on average."""
MAX_BUFFER_POINTS = 50_000_000
"""Bounds the samples in memory to about 1.4 GB, and twice that while they are being sorted."""
FIRST_RATE, MIN_RATE, GAMES_TO_HALF_RATE = 0.004, 0.0004, 2000
"""Higher rates kill the network's channels: see `learner.revived`."""
GATE_EFFORTS = (16, 1000)
"""The first is cheap. The second is near real play, where a network may rank otherwise."""
GATE_TEST, GATE_SIZE = Sprt(-100, 100), 13
GATE_RULES = ("paper", "sport", "territory")
"""A network for all rules is gated under these by turns."""


class Run:
    def __init__(
        self, folder: TrainingFolder, state: RunState, progress: Callable[[str], None]
    ) -> None:
        self._folder, self.state, self._progress = folder, state, progress

    def play_round(self, workers: Workers) -> None:
        """Whatever a killed run has left of the round is kept."""
        if not self._folder.weights(self._number).exists():
            self._play_games(workers)
            self._learn()
        self.state.rounds.append(self._gate(workers))
        self._folder.write_state(self.state)
        self.tidy()

    def tidy(self) -> None:
        """Bring the folder's other files into line with the state."""
        folder = self._folder
        folder.publish(self.state.best)
        folder.delete_games(self.state.oldest_replayed)
        folder.delete_gate(self._number - 1)
        write_whole(folder.plot, plot_strength(self.state, self.weights(0).core_seconds))

    def weights(self, number: int) -> Weights:
        return read_weights(self._folder.weights(number), self.state.recipe.rules)

    @property
    def _number(self) -> int:
        return len(self.state.rounds) + 1

    def _say(self, line: str) -> None:
        self._progress(f"Round {self._number}: {line}")

    def _seed(self, purpose: str) -> str:
        """The starting weights count, so that a run from its own result plays new games."""
        return f"{self.state.recipe.seed} {self.weights(0).games} {self._number} {purpose}"

    def _play_games(self, workers: Workers) -> None:
        state, recipe, number = self.state, self.state.recipe, self._number
        # An untrained network starts on the smallest sheets.
        sizes = recipe.sizes[: 2 + (number - 1) // 2] if state.is_fresh else recipe.sizes
        weights = self.weights(state.best)
        batches = plan_batches(list(sizes), recipe.games, self._seed("games"))
        missing = [batch for batch in batches if not self._folder.has_batch(number, batch)]
        played = recipe.games - sum(batch.games for batch in missing)
        self._say(f"{played} of {recipe.games} self-play games")
        for batch in workers.run(partial(play_batch, recipe.rules, weights), missing):
            self._folder.write_batch(number, batch)
            played += batch.games
            self._say(f"{played} of {recipe.games} self-play games")

    def _learn(self) -> None:
        """From the last candidate, promoted or not, so that nothing learned is thrown away."""
        started, number, rounds = process_time(), self._number, self.state.rounds
        last = self.weights(number - 1)
        games, seconds = last.games, rounds[-1].core_seconds if rounds else last.core_seconds
        points = 0
        for played in self._folder.played_batches(number):
            games, seconds = games + played.games, seconds + played.core_seconds
            points += played.samples["planes"].size
        replayed = range(self.state.oldest_replayed, number + 1)
        buffer = self._folder.replay_buffer(replayed, MAX_BUFFER_POINTS)
        rate = max(MIN_RATE, FIRST_RATE / (1 + last.games / GAMES_TO_HALF_RATE))
        random = np.random.default_rng(Random(self._seed("learning")).getrandbits(63))
        parameters = deepened(last.parameters, self.state.recipe.blocks, number)
        if buffer:
            parameters = fit(parameters, buffer, REUSE * points, rate, random, self._say)
        seconds += process_time() - started
        candidate = replace(last, parameters=parameters, games=games, core_seconds=seconds)
        self._folder.write_weights(number, candidate)

    def _gate(self, workers: Workers) -> Round:
        """The candidate must score half at each effort. A match ends once its test is decided."""
        results, promoted = list[Result](), True
        for effort in GATE_EFFORTS:
            if promoted:
                standings = self._play_gate_match(effort, workers)
                results += standings.results.values()
                promoted = standings.summary()["share"] >= 0.5
        candidate, share = self.weights(self._number), fmean(game.points for game in results)
        seconds = candidate.core_seconds + sum(sum(game.cpu_seconds) for game in results)
        verdict = "promoted" if promoted else "not promoted"
        self._say(f"scored {share:.0%}, {verdict}; {seconds / 3600:.2f} core-hours in all")
        return Round(candidate.games, seconds, len(results), share, promoted)

    def _play_gate_match(self, effort: int, workers: Workers) -> Standings:
        recipe, number, best = self.state.recipe, self._number, self.state.best
        size = min(recipe.sizes, key=lambda size: abs(size - GATE_SIZE))
        rules = GATE_RULES[number % len(GATE_RULES)] if recipe.rules == ALL_RULES else recipe.rules
        sides = f"learned:round {number}", f"learned:round {best}"
        seed = Random(self._seed(f"gate {effort}")).getrandbits(31)
        self._say(f"a gate match against round {best}, at {effort} evaluations a move")
        return play_match(
            Plan(sides, size, size, rules, effort=effort, seed=seed),
            recipe.gate_games,
            workers=workers,
            networks=dict(zip(sides, map(self.weights, (number, best)), strict=True)),
            test=GATE_TEST,
            save_to=self._folder.gate(number) / str(effort),
        )
