"""Opening a training folder: a new run, or the one that it holds."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from kropki.engine.eval.network_weights import Weights, read_weights, shipped_weights
from kropki.engine.eval.shape import untrained
from kropki.training.folder import TrainingFolder
from kropki.training.state import Ledger, Recipe, TrainingError

SHIPPED = "shipped"


def open_run(folder: TrainingFolder, choices: dict[str, Any], start: str | None) -> Ledger:
    """`choices` are the fields of the Recipe that were asked for. A run remembers the others."""
    ledger = folder.read_ledger()
    if ledger is None:
        if folder.has_results():
            raise TrainingError(
                f"{folder.path} holds weights but no training.json: choose another folder, "
                "and name the weights with --start"
            )
        recipe = Recipe(**choices)
        weights = _starting_weights(recipe, start)
        ledger = Ledger(recipe, is_fresh=start is None)
        folder.write_weights(0, weights)
    else:
        recipe = replace(ledger.recipe, **choices)
        if recipe.rules != ledger.recipe.rules:
            raise TrainingError(
                f"{folder.path} holds a run under the {ledger.recipe.rules} rules, "
                f"not {recipe.rules}: choose another folder"
            )
        if start is not None and not _began_with(folder, _starting_weights(recipe, start)):
            raise TrainingError(
                f"{folder.path} holds a run that began with other weights: "
                "choose another folder, or leave out --start to go on"
            )
        if recipe != ledger.recipe:
            folder.forget_gate(len(ledger.rounds) + 1)
        ledger.recipe = recipe
    folder.write_ledger(ledger)
    return ledger


def _began_with(folder: TrainingFolder, weights: Weights) -> bool:
    first = read_weights(folder.weights(0)).parameters
    return all(np.array_equal(first[name], weights.parameters[name]) for name in first)


def _starting_weights(recipe: Recipe, start: str | None) -> Weights:
    if start is None:
        return Weights(recipe.rules, untrained(recipe.blocks, abs(recipe.seed)))
    if start == SHIPPED:
        return shipped_weights(recipe.rules)
    return read_weights(Path(start), recipe.rules)
