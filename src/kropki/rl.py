"""Dots as a PettingZoo environment, for the extra `rl`. Only `env` is public."""

from random import Random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "kropki.rl needs the extra `rl`: in a clone, run `uv sync --extra rl` "
        'or `pip install ".[rl]"`',
        name=error.name,
    ) from None

from kropki.arena.adjudication import count_last_pools
from kropki.coach.what_if import with_circuits
from kropki.records.library import Game
from kropki.rules.game import referee_of
from kropki.rules.move import Move
from kropki.rules.point import Point

__all__ = ["env"]

PLANES_PER_PLAYER = 3
GROUND, PASS = range(2)
"""These two actions come after those for the points."""


def env(
    width: int = 60,
    height: int = 40,
    rules: str = "paper",
    players: int = 2,
    *,
    render_mode: str | None = None,
    **options: Any,
) -> Any:
    """An AEC environment. `options` are those of `kropki.Game`, less the seed, which `reset` takes.

    Bad settings raise ValueError, and an action that the mask forbids raises IllegalMoveError.
    """
    if "seed" in options:
        raise ValueError("the seed goes to reset(), not to env()")
    settings = {"width": width, "height": height, "rules": rules, "players": players}
    return OrderEnforcingWrapper(_Environment(settings | options, render_mode))


class _Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "kropki_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, settings: dict[str, Any], render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi' or 'human', not {render_mode!r:.40}")
        self.render_mode, self._settings, self._random = render_mode, settings, Random()
        self.game = game = Game(**settings, seed=None)
        self._points = game.width * game.height
        self._actions = self._points * (2 if referee_of(game).rules.by_hand else 1) + 2
        self.possible_agents = [f"player_{player}" for player in range(game.players)]
        shape = (game.height, game.width, PLANES_PER_PLAYER * game.players)
        self.action_spaces = {a: spaces.Discrete(self._actions) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.int8),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Only the opening `random-crosses` uses the seed."""
        if seed is not None:
            self._random.seed(int(seed))
        self.game = Game(**self._settings, seed=self._random.getrandbits(31))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._update_agents()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        game, player = self.game, self.possible_agents.index(agent)
        referee = referee_of(game)
        dots, held, control = (
            np.frombuffer(cells, np.uint8).reshape(-1, referee.sheet.stride)[1:-1, 1:-1]
            for cells in (referee.sheet.dots, referee.sheet.held, referee.sheet.control)
        )
        planes = []
        for step in range(game.players):
            mark = (player + step) % game.players + 1
            planes += [dots == mark, held == mark, np.full(dots.shape, mark == game.turn + 1)]
        mask = np.zeros(self._actions, np.int8)
        if player == game.turn and not game.over:
            others = [referee.rules.grounding, referee.rules.passing]
            free = (control == 0).ravel()
            mask[:] = np.concatenate([free, others, free])[: self._actions]
        return {"observation": np.stack(planes, -1).astype(np.int8), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not self.action_spaces[self.agent_selection].contains(action):
            raise ValueError(f"an action is from 0 to {self._actions - 1}, not {action!r:.40}")
        game = self.game
        game.play(self._move(int(action)))
        if game.over:
            count_last_pools(referee_of(game))
            losers = game.players - len(game.winners)
            for player, agent in enumerate(self.agents):
                won = player in game.winners
                self.rewards[agent] = bool(losers) / len(game.winners) if won else -1 / losers
                self.terminations[agent] = True
            self._accumulate_rewards()
        self._update_agents()
        if self.render_mode == "human":
            self.render()

    def _move(self, action: int) -> Move:
        referee, other = referee_of(self.game), action - self._points
        if other in (GROUND, PASS):
            return Move(action="ground" if other == GROUND else "pass")
        y, x = divmod(action if other < 0 else other - 2, self.game.width)
        draws = other < 0 and referee.rules.by_hand
        return with_circuits(referee, Point(x, y)) if draws else Move(Point(x, y))

    def _update_agents(self) -> None:
        self.agent_selection = self.possible_agents[self.game.turn]
        self.infos = {a: {"score": s} for a, s in zip(self.agents, self.game.scores, strict=True)}

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game, end="\n\n")
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """PettingZoo requires this of an environment that renders."""
