"""A network's weights in a file: plain arrays in NumPy's .npz, from which no code can run.

Importing this does not import Numba.
"""

import io
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from kropki.engine.errors import WeightsError
from kropki.engine.eval.shape import MAX_BLOCKS, PATH_PERIOD, Parameters, shapes, with_blocks_at
from kropki.rules.settings import Settings

FORMAT = 2
ALL_RULES = "all"
LEARNED_RULES = (ALL_RULES, "paper", "sport")
"""What weights may have been trained for: any game, or one rule set between two players."""
FORMAT_1_BLOCKS = 16
MAX_BYTES = 5_000_000
MAX_WEIGHT = 1000
FOLDER = Path(__file__).parent.parent / "data"


@dataclass(frozen=True, eq=False)
class Weights:
    rules: str
    parameters: Parameters
    games: int = 0
    core_seconds: float = 0
    """Like `games`, of all the self-play and learning that led to these weights."""


@cache
def shipped_weights() -> Weights:
    return read_weights(FOLDER / "network.npz")


def rules_to_learn(settings: Settings) -> str:
    """The narrowest of LEARNED_RULES that covers such a game."""
    rules = settings.rules
    if settings.players != 2 or rules.pools or rules.extra_turn:
        return ALL_RULES
    return "sport" if rules.tournament else "paper" if rules.scoring == "area" else ALL_RULES


def pack_weights(weights: Weights) -> bytes:
    file = io.BytesIO()
    facts = {"rules": weights.rules, "games": weights.games, "format": FORMAT}
    arrays: dict[str, Any] = facts | weights.parameters
    np.savez(file, core_seconds=float(weights.core_seconds), **arrays)
    return file.getvalue()


def read_weights(path: Path, rules: str | None = None) -> Weights:
    """With `rules`, weights for other rules are refused."""
    try:
        with path.open("rb") as file:
            weights = _weights_in(_arrays_in(file.read(MAX_BYTES + 1)))
        if rules and weights.rules not in (ALL_RULES, rules):
            wanted = "such a game" if rules == ALL_RULES else rules
            raise WeightsError(f"they are for the {weights.rules} rules, not {wanted}")
        return weights
    except OSError as error:
        raise WeightsError(f"cannot read the weights in {path}: {error.strerror}") from None
    except WeightsError as error:
        raise WeightsError(f"cannot use the weights in {path}: {error}") from None


def _arrays_in(content: bytes) -> dict[str, Any]:
    too_large = WeightsError(f"it holds more than {MAX_BYTES // 1_000_000} MB")
    if len(content) > MAX_BYTES:
        raise too_large
    arrays = {}
    read_array: Any = np.lib.format.read_array
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise too_large
            for name in archive.namelist():
                # Reading a member whole checks its checksum.
                member = io.BytesIO(archive.read(name))
                arrays[name.removesuffix(".npy")] = read_array(member, allow_pickle=False)
    except WeightsError:
        raise
    except Exception as error:  # Between them, zipfile and NumPy raise a dozen kinds.
        raise WeightsError(f"it is damaged, or is no .npz file of plain arrays ({error})") from None
    return arrays


def _weights_in(arrays: dict[str, Any]) -> Weights:
    def field(name: str, kinds: str, shape: tuple[int, ...] = ()) -> Any:
        if name not in arrays:
            raise WeightsError(f"it lacks {name!r}, so it is not a file of `kropki train`")
        if arrays[name].shape != shape:
            raise WeightsError(f"{name!r} has the shape {arrays[name].shape}, not {shape}")
        if arrays[name].dtype.kind not in kinds:
            raise WeightsError(f"{name!r} holds values of the wrong type, {arrays[name].dtype}")
        return arrays[name]

    if (found := int(field("format", "iu"))) not in (1, FORMAT):
        raise WeightsError(
            f"it has format {found}, and this version of Kropki reads 1 and {FORMAT}"
        )
    if (rules := str(field("rules", "U"))) not in LEARNED_RULES:
        raise WeightsError(f"it is for the unknown rules {rules!r:.40}")
    most = FORMAT_1_BLOCKS if found == 1 else MAX_BLOCKS
    blocks = min(max((*np.shape(arrays.get("narrow", ())), 1)[0], 1), most)
    if found == 1:
        arrays["facts"] = np.zeros(shapes(blocks)["facts"])
    parameters = {}
    for name, shape in shapes(blocks).items():
        if not (np.abs(field(name, "f", shape)) <= MAX_WEIGHT).all():
            raise WeightsError(f"{name!r} holds a value that is not a number within ±1000")
        parameters[name] = arrays[name].astype(np.float32)
    games, seconds = int(field("games", "iu")), float(field("core_seconds", "f"))
    if games < 0 or not 0 <= seconds < np.inf:
        raise WeightsError("its count of games or of seconds is out of range")
    if found == 1:
        # It had no blocks that pool along paths, so their places get blocks that change nothing.
        places = [block + block // (PATH_PERIOD - 1) for block in range(blocks)]
        parameters = with_blocks_at(parameters, places, places[-1] + 1, seed=0)
    return Weights(rules, parameters, games, seconds)
