"""However a file's syntax is damaged, no move, name or result is lost in silence."""

import re
from random import Random

import pytest

from kropki import RecordError
from kropki.records.files import read_records
from kropki.records.record import moves_of
from kropki.records.replay import position
from tests.records.helpers import read

HEADER = "(;FF[4]GM[40]SZ[9:7]RU[russian]PB[Mira Quill]PW[Tobin Reed]DT[2026-01-02]RE[B+R]C[Final]"
MOVES = ";B[dc]BL[59];W[dd]C[too slow];B[cd]\n(;W[hb]TR[hb];B[ed]N[the key];W[hc];B[de])\n(;W[aa]))"
GAME = HEADER + MOVES
JUNK = ["(", ")", ";", "[", "]", "\\", "\n", " 2) ", " see below ", " (; ", " ;) ", " > "]


def essentials(record):
    """Each line's dots, the names and the winner. Junk inside a name is a part of that name."""
    lines = [[move for move in moves_of(line.steps) if move.point] for line in record.lines]
    names = [re.sub(r"[\W\d]|see below", "", name) for name in record.settings.names]
    outcome = position(record).outcome
    return [line for line in lines if line], names, outcome and outcome.winners


def is_whole_or_says_so(text, games=1):
    try:
        records = [entry.read() for entry in read_records(text.encode())]
    except RecordError:
        return True
    if any(record.warnings for record in records):
        return True
    return list(map(essentials, records)) == [essentials(read(GAME))] * games


def without_each_mark(text):
    return [text[: mark.start()] + text[mark.end() :] for mark in re.finditer(r"[][();]", text)]


@pytest.mark.parametrize(("before", "after"), [("", ""), (GAME, ""), ("", GAME), (GAME, GAME)])
def test_the_loss_of_any_one_mark_is_harmless_or_noticed(before, after):
    games = 1 + bool(before) + bool(after)
    damaged = [before + text + after for text in without_each_mark(GAME)]

    assert [text for text in damaged if not is_whole_or_says_so(text, games)] == []


@pytest.mark.parametrize("junk", JUNK)
def test_junk_in_any_one_place_is_harmless_or_noticed(junk):
    damaged = [GAME[:place] + junk + GAME[place:] for place in range(len(GAME) + 1)]

    assert [text for text in damaged if not is_whole_or_says_so(text)] == []


def test_several_faults_at_once_are_harmless_or_noticed():
    """They lie apart: a comment that loses two brackets in a row is just a longer comment."""
    random, silent = Random(13), []
    for _ in range(1500):
        parts = [GAME[start : start + 25] for start in range(0, len(GAME), 25)]
        for index in random.sample(range(random.randrange(2), len(parts), 2), 2):
            part, place = parts[index], random.randrange(25)
            with_junk = part[:place] + random.choice(JUNK) + part[place:]
            parts[index] = random.choice([with_junk, random.choice(without_each_mark(part))])
        text = "".join(parts)
        silent += [text] * (not is_whole_or_says_so(text))

    assert silent == []
