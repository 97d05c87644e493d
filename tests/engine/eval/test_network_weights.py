"""The file that holds a network's weights."""

import io
import pickle
import zipfile
from random import Random

import numpy as np
import pytest

from kropki.engine.errors import WeightsError
from kropki.engine.eval.network_weights import (
    ALL_RULES,
    FOLDER,
    MAX_BYTES,
    Weights,
    pack_weights,
    read_weights,
    shipped_weights,
)
from kropki.engine.eval.shape import MAX_BLOCKS, untrained
from tests.helpers import FIXTURES, run_kropki

SOUND = pack_weights(Weights("sport", untrained(1, 0), games=7, core_seconds=2.5))


def changed(**arrays):
    with np.load(io.BytesIO(SOUND)) as stored:
        kept = {name: array for name, array in (dict(stored) | arrays).items() if array is not None}
    file = io.BytesIO()
    np.savez_compressed(file, **kept)
    return file.getvalue()


def with_member(name, content):
    file = io.BytesIO(SOUND)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr(name, content)
    return file.getvalue()


def test_weights_survive_a_file(tmp_path):
    (tmp_path / "w.npz").write_bytes(SOUND)
    weights = read_weights(tmp_path / "w.npz", "sport")

    assert (weights.rules, weights.games, weights.core_seconds) == ("sport", 7, 2.5)
    np.testing.assert_equal(weights.parameters, untrained(1, 0))


def test_the_first_format_still_opens():
    weights = read_weights(FIXTURES / "training-1" / "best.npz")

    assert (weights.rules, len(weights.parameters["narrow"])) == ("paper", 1)


def test_the_shipped_weights_are_small_and_trained():
    assert sum(path.stat().st_size for path in FOLDER.glob("*.npz")) < MAX_BYTES
    assert shipped_weights().rules == ALL_RULES
    assert shipped_weights().games > 1000


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "it is damaged, or is no .npz file"),
        (SOUND[:-30], "it is damaged"),
        (pickle.dumps(untrained(1, 0)), "is no .npz file"),
        (changed(head=np.array([print], object)), "no .npz file of plain arrays"),
        (with_member("notes.txt", "hello"), "no .npz file of plain arrays"),
        ((FOLDER / "sport.npz").read_bytes(), "lacks 'format'"),
        (changed(format=3), "it has format 3, and this version of Kropki reads 1 and 2"),
        (changed(rules="paper"), "they are for the paper rules, not sport"),
        (changed(rules="chess"), "unknown rules 'chess'"),
        (changed(widen=None), "lacks 'widen'"),
        (changed(head=np.zeros((32, 9))), r"'head' has the shape \(32, 9\), not \(32, 8\)"),
        (changed(**untrained(0, 0)), "'narrow' has the shape"),
        (changed(**untrained(MAX_BLOCKS + 1, 0)), "'narrow' has the shape"),
        (changed(head_bias=np.full(8, np.nan)), "'head_bias' holds a value that is not a number"),
        (changed(head_bias=np.full(8, "1")), "'head_bias' holds values of the wrong type"),
        (changed(games=-1), "out of range"),
        (changed(padding=np.zeros(MAX_BYTES, np.uint8)), "more than 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, message):
    (tmp_path / "w.npz").write_bytes(content)
    with pytest.raises(WeightsError, match=rf"w\.npz: .*{message}"):
        read_weights(tmp_path / "w.npz", "sport")


def test_no_changed_byte_changes_the_weights_unnoticed(tmp_path):
    random, refused = Random(0), 0
    for _ in range(200):
        content = bytearray(SOUND)
        # Most of the file is numbers, so its ends get a share of their own.
        content[random.choice([random.randrange(len(SOUND)), random.randint(-700, 700)])] ^= 0x41
        (tmp_path / "w.npz").write_bytes(content)
        try:
            np.testing.assert_equal(read_weights(tmp_path / "w.npz").parameters, untrained(1, 0))
        except WeightsError:
            refused += 1
    assert refused > 100


@pytest.mark.parametrize(
    ("side", "rules", "message"),
    [
        ("learned:w.npz", "paper", "cannot use the weights in w.npz: they are for the sport rules"),
        ("learned:none.npz", "sport", "cannot read the weights in none.npz"),
        ("learned:w.npz", "territory", "they are for the sport rules, not such a game"),
    ],
)
def test_a_match_refuses_weights_that_do_not_suit_it(tmp_path, side, rules, message):
    (tmp_path / "w.npz").write_bytes(SOUND)
    done = run_kropki("match", side, "greedy", "--rules", rules, cwd=tmp_path)

    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert message in done.stderr
