"""The picture of a run: strength against compute."""

import io
import math

from matplotlib.figure import Figure

from kropki.arena.ratings import estimate_elo
from kropki.training.state import RunState

ELO_PER_SHARE = 1600 / math.log(10)
"""The slope of Elo at an even score."""


def plot_strength(state: RunState, start_seconds: float) -> bytes:
    """A PNG. Each candidate is rated by its gate, from the best before it."""
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    hours, best = [start_seconds / 3600], [0.0]
    for round_ in state.rounds:
        games = round_.gate_games
        elo = best[-1] + estimate_elo(round_.share * games, games)
        hours.append(round_.core_seconds / 3600)
        best.append(elo if round_.promoted else best[-1])
        style = "oC0" if round_.promoted else "xC7"
        axes.errorbar(hours[-1], elo, ELO_PER_SHARE / math.sqrt(games), fmt=style, elinewidth=0.6)
    axes.step(hours, best, "C0", where="post", label="best so far; a cross was not promoted")
    axes.set(
        title=f"Training for {state.recipe.rules} rules",
        xlabel="Core-hours of self-play, learning and gating",
        ylabel="Elo over the start, summed from the gates",
    )
    axes.legend(loc="lower right")
    axes.grid(alpha=0.3)
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=110)
    return file.getvalue()
