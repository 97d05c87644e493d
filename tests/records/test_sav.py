"""PointsXT's files, built here from the layout of their bytes."""

import gzip
import struct

import pytest

from kropki import RecordError
from tests.records.helpers import figures, read

DOTS = [(3, 2), (3, 3), (2, 3), (38, 31), (4, 3), (7, 2), (3, 4)]


def sav(dots=DOTS, counted=None):
    names = "Фёкла".encode("cp1251").ljust(9) + b"Bo\0junk  "
    header = struct.pack("<BH8x", 0x79, (counted or len(dots)) - 1) + names + bytes(29)
    sides = (-1, 0) * len(dots)
    blocks = (
        struct.pack("<BBBhd", x, y, 0, side, 40000.5)
        for (x, y), side in zip(dots, sides, strict=False)
    )
    return header + b"".join(blocks)


def test_a_game_is_replayed_by_the_sport_rules():
    record = read(sav())

    settings = record.settings
    assert (settings.width, settings.height, settings.names) == (39, 32, ("Фёкла", "Bo"))
    assert (figures(record), record.warnings) == (([1, 0], [1, 0], None), [])


def test_dots_beyond_the_headers_count_are_warned_of():
    assert read(sav(counted=5)).warnings == ["the header counts 5 dots, so 2 more are left out"]


def test_half_a_dot_at_the_end_is_warned_of_but_padding_is_not():
    assert read(sav() + b"\3\4").warnings == ["the bytes after the last dot are left out (2)"]
    assert read(sav() + b"\r\n").warnings == []


def test_a_file_cut_off_anywhere_is_refused_and_a_packed_one_is_read():
    for length in range(len(sav())):
        with pytest.raises(RecordError):
            read(sav()[:length])
    assert read(gzip.compress(sav())) == read(sav())


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (sav()[:40], "ends too early, inside its header"),
        (sav()[:-1], "ends too early, inside move 7 of 7"),
        (sav([(1, 1), (39, 0)]), r"move 2 \(byte 71\): 40-32 is off the sheet"),
    ],
    ids=["header", "dot", "point"],
)
def test_a_broken_file_names_the_place(data, words):
    with pytest.raises(RecordError, match=words):
        read(data)


def test_names_are_read_in_the_encoding_that_the_user_gives():
    assert read(sav(), "koi8-r").settings.names[0] == "Фёкла".encode("cp1251").decode("koi8-r")
