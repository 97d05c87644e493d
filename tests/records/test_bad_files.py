"""A bad file gets one message, with the cause and the place."""

import gzip
import json
import re
import tracemalloc

import pytest

from kropki import Game, RecordError, load, save
from kropki.records.files import MAX_FILE_BYTES, render
from kropki.rules.messages import Message
from tests.records.helpers import CAPTURE, RING, SPORT, TERRITORY, read, sgf, through

BAD_FILES = {
    "empty": (" \n", "the file is empty"),
    "prose": ("Dear club (all of you); see you at six.", "not a game record"),
    "chess": ('[Event "Final"]\n\n1. e4 e5 (1... c5) 1-0', "not a game record"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a game record"),
    "ZIP": (b"PK\3\4" + sgf().encode(), "ZIP archive: unpack it"),
    "cut gzip": (gzip.compress(sgf().encode(), mtime=0)[:-9], "gzip file ends too early"),
    "damaged gzip": (
        gzip.compress(sgf().encode(), mtime=0)[:-8] + bytes(8),
        "gzip file is damaged",
    ),
    "gzip bomb": (gzip.compress(bytes(2**21), mtime=0) * 5000, "unpacked, .* limit of 20 MB"),
    "no parenthesis": ("\n" + sgf()[1:], "line 2: these moves belong to no game"),
    "no header": ("(;B[aa])", r"line 1: .* size \(SZ\)"),
    "field twice": ('{"moves": [], "moves": []}', "has this field twice: 'moves'"),
    "JSON with a word": ('{"moves": none}', "line 1, column 11: a value is missing or misspelt"),
    "JSON in single quotes": ("{'moves': []}", "column 2: a name in double quotes is needed"),
    "no colon": ('{"moves" []}', "column 10: a colon is needed"),
    "no comma": ('{"moves": [1 2]}', "column 14: a comma or a closing bracket is needed"),
    "line break in a text": ('{"comment": "a\nb"}', "column 15: a line break or tab"),
    "bare backslash": (r'{"comment": "C:\games"}', "column 16: a backslash in a text"),
    "half an escape": (r'{"comment": "C:\users"}', "a backslash in a text"),
    "open text": ('{"comment": "and so', "column 13: the file ends too early"),
    "two JSON records": ("{}\n{}", "line 2, column 1: more text follows"),
    "endless fields": (json.dumps(dict.fromkeys(range(1001))), "1,000 fields at most"),
    "other JSON": ('{"name": "x"}', "not a Kropki record"),
    "JSON list": ("[" * 200_000, "not a game record"),
    "nested JSON": ('{"moves": ' + "[" * 200_000, "nested too deeply"),
    "long number": ('{"width": ' + "9" * 9000 + "}", "too long"),
    "nested SGF": (sgf(moves="(;" * 50_000), "ends too early"),
    "Hex": ("(;GM[11]SZ[9];B[aa])", r"GM\[11\]: this is a game of Hex"),
    "Go with no GM": ("(;SZ[19]RU[Japanese];B[pd])", "a game of Go"),
    "no size": ("(;GM[40];B[aa])", r"line 1: .* size \(SZ\)"),
    "size": ("(;GM[40]SZ[9999])", r"SZ\[9999\] on line 1: .* from 3 to 100"),
    "komi": (sgf(SPORT + "KM[lots]"), r"line 1: KM\[lots\]: a number"),
    "point": (sgf(moves=";B[aa]\n;W[a1]"), r"move 2 \(W\[a1\] on line 2\): a point is two"),
    "off the sheet": (sgf(moves="\n\n;B[zz]"), r"move 1 \(B\[zz\] on line 3\): 26-\(-18\) is off"),
    "open ring": (sgf(TERRITORY, f";B[dc{RING}]"), r"move 1 .* 5-4, where there is no dot"),
    "open pool": (sgf(TERRITORY, "\n;TB[.aabaab]"), r"\(the pools on line 2\): .* 1-7, where"),
    "second dot of a move": (sgf(moves=";B[aa];W[bb][aa]"), r"^move 2 \(W\[aa\]"),
    "after the end": (sgf(moves=";B[resign];W[aa]"), r"W\[aa\] on line 1\): the game is over"),
    "vast set-up": (
        "(;GM[40]SZ[52]" + ";AB[aa:ZZ]" * 5000 + ")",
        "set-up may list 200,000 points at most",
    ),
    "endless ring": (sgf(moves=";B[aa." + "ab" * 50_000 + "]"), "B may hold 100,000 characters"),
    "endless rings": (
        sgf(TERRITORY, f";B[.{'ab' * 49_000}]" * 11),
        "rings may list 500,000 points at most",
    ),
    "endless nodes": (sgf(moves=";" * 200_001), "200,000 moves at most"),
    "endless values": (sgf(moves=";B" + "[]" * 1_000_001), "1,000,000 nodes and values at most"),
}


def codes_in(message):
    inner = (value for value in message.values.values() if isinstance(value, Message))
    return {message.code}.union(*map(codes_in, inner))


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_is_refused_in_one_line_that_the_page_can_translate(case):
    data, words = BAD_FILES[case]

    with pytest.raises(RecordError, match=words) as refusal:
        read(data)

    assert "\n" not in str(refusal.value)
    assert "plain" not in codes_in(refusal.value.message)


@pytest.mark.parametrize(
    ("start", "piece", "words"),
    [
        ('{"moves": [', "{},", "600,000 objects"),
        ('{"moves": [', "[],", "2,000,000 values"),
        ('{"comment": "\\"{", "moves": {', '"a":0,', "1,400,000 fields"),
    ],
)
def test_a_flood_of_tiny_values_is_refused_before_it_is_built(start, piece, words):
    data = (start + piece * (MAX_FILE_BYTES // len(piece) - 20)).encode()
    tracemalloc.start()
    try:
        with pytest.raises(RecordError, match=words):
            read(data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert peak < 5 * MAX_FILE_BYTES


def test_a_long_text_of_escapes_is_read_whole():
    comment = "ж\\]\\\\\\\r\n" * 9000

    assert read(sgf(f"{SPORT}C[\n{comment}]")).comment == "\n" + "ж]\\" * 9000


def test_brackets_and_commas_in_a_text_count_for_nothing():
    record = read(sgf(SPORT + f"C[{'{:,' * 2_100_000}]"))

    assert through(record, "json") == record


def test_sgf_cut_off_anywhere_says_so():
    text = sgf(moves=CAPTURE + "C[a\\]b](;W[aa])(;W[ab])")
    for length in range(len("(;GM["), len(text)):
        try:
            (said,) = read(text[:length]).warnings
        except RecordError as error:
            said = str(error)
        assert re.match("line 1: .*(the file ends too early|may have been cut short)", said)


def test_the_size_limit_is_exact(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_bytes(sgf().encode().ljust(MAX_FILE_BYTES))
    assert load(path).captured == [1, 0]

    path.write_bytes(sgf().encode().ljust(MAX_FILE_BYTES + 1))
    with pytest.raises(RecordError, match=r"game\.sgf: .* limit of 20 MB"):
        load(path)


def test_a_record_too_large_to_read_back_is_not_written():
    record = read(sgf())
    record.comment = "x" * MAX_FILE_BYTES

    with pytest.raises(RecordError, match="would be larger than the limit of 20 MB"):
        render(record, "json")


def test_the_format_is_read_from_the_content_not_the_name(tmp_path):
    (tmp_path / "game.json").write_text(sgf())

    assert load(tmp_path / "game.json").captured == [1, 0]


def test_a_missing_file_game_or_format_is_a_record_error(tmp_path):
    (tmp_path / "one.sgf").write_text(sgf())
    with pytest.raises(RecordError, match=r"lost\.sgf: No such file"):
        load(tmp_path / "lost.sgf")
    with pytest.raises(RecordError, match="no game 2: the file holds 1"):
        load(tmp_path / "one.sgf", game=2)
    with pytest.raises(RecordError, match="numbered from 1"):
        load(tmp_path / "one.sgf", game=0)
    with pytest.raises(RecordError, match=r"must end in \.json, \.sgf, \.svg or \.png"):
        save(Game(), tmp_path / "game.sav")
