"""A round of training: self-play, learning, a gate match, and promotion if the candidate wins."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from time import process_time

import numpy as np

from kropki.arena.match import play_match
from kropki.arena.plan import Plan
from kropki.arena.workers import Workers
from kropki.engine.eval.network_weights import Weights, read_weights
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
FIRST_RATE, MIN_RATE, GAMES_TO_HALF_RATE = 0.01, 0.0008, 2000
GATE_EFFORT, GATE_SIZE, GATE_SHARE = 12, 13, 0.5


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
        # An untrained network starts on the smallest sheets, and from the classic engine's games.
        sizes = recipe.sizes[: 2 + (number - 1) // 2] if state.is_fresh else recipe.sizes
        weights = None if state.is_fresh and not state.best else self.weights(state.best)
        batches = plan_batches(list(sizes), recipe.games, self._seed("games"))
        missing = [batch for batch in batches if not self._folder.has_batch(number, batch)]
        played = recipe.games - sum(batch.games for batch in missing)
        kind = "self-play" if weights else "classic"
        self._say(f"{played} of {recipe.games} {kind} games")
        for batch in workers.run(partial(play_batch, recipe.rules, weights), missing):
            self._folder.write_batch(number, batch)
            played += batch.games
            self._say(f"{played} of {recipe.games} {kind} games")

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
        folder, recipe, best = self._folder, self.state.recipe, self.state.best
        size = min(recipe.sizes, key=lambda size: abs(size - GATE_SIZE))
        sides = f"learned:round {self._number}", f"learned:round {best}"
        seed = Random(self._seed("gate")).getrandbits(31)
        plan = Plan(sides, size, size, recipe.rules, effort=GATE_EFFORT, seed=seed)
        candidate = self.weights(self._number)
        networks = dict(zip(plan.sides, (candidate, self.weights(best)), strict=True))
        self._say(f"a gate match of {recipe.gate_games} games against round {best}")
        games, saved = recipe.gate_games, folder.gate(self._number)
        standings = play_match(plan, games, workers=workers, networks=networks, save_to=saved)
        share = standings.summary()["share"]
        spent = sum(sum(result.cpu_seconds) for result in standings.results.values())
        seconds, promoted = candidate.core_seconds + spent, share >= GATE_SHARE
        verdict = "promoted" if promoted else "not promoted"
        self._say(f"scored {share:.0%}, {verdict}; {seconds / 3600:.2f} core-hours in all")
        return Round(candidate.games, seconds, recipe.gate_games, share, promoted)
