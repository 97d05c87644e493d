"""Files and zips as people really have them, and those that must be refused."""

import gzip
import struct
import unicodedata
import zipfile

import pytest

from kropki.app.collection import archives, batches
from kropki.app.collection.summary import read_date
from kropki.records.errors import RecordError
from tests.app.collection.helpers import add, batch, blues, find, sgf, zipped

pytestmark = pytest.mark.parametrize("database", ["memory"], indirect=True)

ILLEGAL = sgf("bb bb")
GOOD = {"good.sgf": sgf()}


def with_raw_names(names, encoding):
    """A zip whose names have no UTF-8 flag, which Python cannot write."""
    raw = {bytes([65 + n]) * len(name.encode(encoding)): name for n, name in enumerate(names)}
    data = zipped({stand_in.decode(): "no record" for stand_in in raw})
    for stand_in, name in raw.items():
        data = data.replace(stand_in, name.encode(encoding))
    return data


def patched(data, offset, value):
    """With a field of the last entry's listing changed."""
    at = data.rindex(b"PK\1\2") + offset
    return data[:at] + value + data[at + len(value) :]


@pytest.mark.parametrize("good_games", [2, 120])
def test_a_bad_game_is_named_by_its_place_and_stops_no_other(ann, good_games, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_BYTES", 2000)
    good = [sgf(blue=f"Ann {n}") for n in range(good_games)]
    league = "".join([*good[:-1], ILLEGAL, good[-1][:-9], sgf(blue="Last")])

    added, _, faults = add(ann, {"notes.txt": "hello", "league.sgf": league, "empty.sgf": ""})

    assert added == good_games
    assert blues(ann, player="last") == ["Last"]
    text, illegal, cut, empty = sorted(faults, key=lambda fault: "nle".index(fault[0]))
    assert text.startswith("notes.txt: this is not a game record")
    assert illegal.startswith(f"league.sgf: game {good_games}: move 2 (W[bb] on line ")
    assert f"line {2 * good_games})" in illegal
    assert cut.startswith(f"league.sgf: game {good_games + 1}: line {2 * good_games + 2}: ")
    assert empty == "empty.sgf: the file is empty"


def test_a_game_quoted_in_a_comment_is_no_game_and_an_unusual_start_is_one(ann):
    quoting = sgf(more=r"C[compare (;FF[4\]GM[40\]SZ[9\];B[aa\])]")
    spelt_out = "(;PlayerBlack[Old]SiZe[9]RU[russian];B[aa])"

    assert add(ann, {"a.sgf": quoting + spelt_out}) == (2, 0, [])
    assert sorted(blues(ann)) == ["Ann", "Old"]


def test_a_zip_from_macos_gives_its_games_and_names_only_what_its_owner_can_see(ann):
    files = {
        "games/": "",
        "games/.DS_Store": b"\0\0\0\1Bud1",
        "__MACOSX/games/._a.sgf": b"\0\5\x16\7",
        "games/Thumbs.db": b"\xd0\xcf",
        "games/a.sgf": sgf(),
        "games\\b.sgf.gz": gzip.compress(sgf("cc").encode()),
        "games/photo.jpg": b"\xff\xd8\xff\xe0" + bytes(range(256)) * 8,
        "games/old.zip": zipped(GOOD),
    }

    added, _, faults = add(ann, {"a.zip": zipped(files), "folder/.DS_Store": b"\0"})

    assert added == 2
    assert [fault.split(": ")[:2] for fault in faults] == [
        ["a.zip/games/old.zip", "an archive inside an archive is not opened"],
        ["a.zip/games/photo.jpg", "this is not a game record"],
    ]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp866", ["Турнир/первая партия.sgf", "Турнир/вторая партия.sgf"]),
        ("cp852", ["Mistrzostwa/półfinał Łódź.sgf", "Mistrzostwa/ćwierćfinał żółty.sgf"]),
        ("utf-8", [unicodedata.normalize("NFD", "Йошкар-Ола/półfinał.sgf")]),
    ],
)
def test_names_in_a_zip_are_read_in_their_code_page(ann, encoding, names):
    _, _, faults = add(ann, {"a.zip": with_raw_names(names, encoding)})

    wanted = [unicodedata.normalize("NFC", f"a.zip/{name}") for name in names]
    assert [fault.partition(":")[0] for fault in faults] == wanted


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (zipped(GOOD)[:-30], "damaged"),
        (zipped({}), "holds no files"),
        (patched(zipped(GOOD), 8, b"\1"), "password"),
        (patched(zipped(GOOD), 16, b"\0\0\0\0"), "damaged"),
        (patched(zipped(GOOD), 42, b"\xff\xff\xff\x7f"), "damaged"),
        (zipped(GOOD, zipfile.ZIP_BZIP2), "unusual method"),
        (patched(zipped(GOOD), 24, struct.pack("<I", 2**31)), "limit of 20 MB"),
        (patched(zipped({"lie.sgf": bytes(2**22)}), 24, struct.pack("<I", 9)), "damaged"),
        (gzip.compress(zipped(GOOD)), "archive inside an archive"),
        (gzip.compress(gzip.compress(b"(;SZ[9])")), "archive inside an archive"),
        (sgf(more=f"C[{'x' * 2**20}]").encode(), "may have 1 MB"),
        (b"x" * 2**21, "not a game record"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_is_named_with_its_cause(ann, data, words):
    added, _, (fault,) = add(ann, {"bad": data, "other.sgf": sgf("dd")})

    assert added == 1
    assert fault.startswith("bad")
    assert words in fault


def test_a_bomb_or_a_crowd_is_refused_before_anything_is_unpacked(ann, monkeypatch):
    monkeypatch.setattr(archives, "MAX_ZIP_ENTRIES", 10)
    monkeypatch.setattr(archives.Zip, "read", lambda *_: pytest.fail("it was unpacked"))
    bomb = zipped({f"{n}.sgf": "x" for n in range(6)}, zipfile.ZIP_STORED)
    bomb = bomb.replace(struct.pack("<II", 1, 1), struct.pack("<II", 1, 19 * 2**20))
    crowd = zipped({f"{n}.sgf": sgf() for n in range(11)})

    _, _, faults = add(ann, {"bomb.zip": bomb, "crowd.zip": crowd})

    assert faults == [
        "bomb.zip: unpacked, the file is larger than the limit of 100 MB",
        "crowd.zip: a zip may have 10 entries at most: unpack it, and add its folder",
    ]


def test_gzip_files_in_a_zip_count_against_its_limit(ann, monkeypatch):
    monkeypatch.setattr(batches, "MAX_ZIP_MB", 23)
    bomb = gzip.compress(b" " * 2**21)

    _, _, faults = add(ann, {"a.zip": zipped({f"{n}.gz": bomb for n in range(4)})})

    assert ["limit of 23 MB" in fault for fault in faults] == [False, False, True, True]


@pytest.mark.parametrize("body", [b"", b"[1]\n", batch(GOOD)[:-1], batch(GOOD) + b"x"])
def test_a_broken_batch_is_refused_whole(ann, body):
    with pytest.raises(RecordError):
        ann.call(ann.app.collections.add, body, None)
    assert find(ann)["total"] == 0


def test_dates_are_read_as_far_as_they_are_sure(ann):
    dates = {
        "2016-11-12 19:54:00": "2016-11-12",
        "2016.11.2": "2016-11-02",
        "20161112": "2016-11-12",
        "1996-05-06,07": "1996-05-06",
        "12. 11. 2016": "2016-11-12",
        "2016-11-00": "2016-11",
        "2016-13-01": "2016",
        "01/02/2016": "2016",
        "May 2016": "2016",
        "?": "",
    }
    assert {written: read_date(written) for written in dates} == dates
