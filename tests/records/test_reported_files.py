"""Faults that people report of SGF files. Each fixture stands for a kind, whose variants follow."""

import gzip
import json

import pytest

from kropki import RecordError, load
from kropki.records.files import read_records, render
from kropki.records.record import count_moves
from kropki.records.replay import position
from kropki.records.summary import summarise
from tests.helpers import FIXTURES
from tests.records.helpers import CAPTURE, figures, read, sgf, through

REPORTED = FIXTURES / "reported"
EXPECTED = json.loads((REPORTED / "expected.json").read_bytes())
NAMES = ("Mira Quill", "Tobin Reed")
HEADER = "RU[russian]PB[Mira Quill]PW[Tobin Reed]RE[B+R]"
CLEAN = sgf(HEADER)


def readable(data):
    """The records of a collection, with a message for each game that is refused."""
    found = []
    for entry in read_records(data.encode() if isinstance(data, str) else data):
        try:
            found.append(entry.read())
        except RecordError as error:
            found.append(str(error))
    return found


def game_of(record):
    return record.settings, [step.move for step in record.main_line if step.move]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_reported_file_gives_its_expected_result(name):
    known = EXPECTED[name]
    games = readable((REPORTED / name).read_bytes())
    refusals = [game for game in games if isinstance(game, str)]
    record = games[0]

    found = summarise(position(record)) | {
        "moves": count_moves(record.main_line),
        "captured": figures(record)[0],
        "players": list(record.settings.names),
        "games": len(games) - len(refusals),
        "warns": bool(record.warnings or refusals),
    }

    wanted = {"warns": False} | {key: known[key] for key in known.keys() - {"why", "or_refuses"}}
    assert {key: found[key] for key in wanted} == wanted
    assert through(record, "json", "sgf") == record


SAME_GAME = {
    "no semicolons": sgf(HEADER, CAPTURE.replace(";", "")),
    "branches with no semicolon": sgf(HEADER, f"({CAPTURE[1:]})(B[aa])"),
    "all in small letters": CLEAN.lower()
    .replace("mira quill", NAMES[0])
    .replace("tobin reed", NAMES[1]),
    "capitalised names": CLEAN.replace("PB", "Pb").replace("SZ", "Sz").replace("RE[", "Result["),
    "colours spelt out": CLEAN.replace(";B", ";black").replace(";W", ";WHITE"),
    "information in the last node": sgf("", f"{CAPTURE};{HEADER}"),
    "information beside moves": sgf("RU[russian]RE[]", CAPTURE.replace("[dd]", "[dd]" + HEADER)),
    "information in the first branch": sgf("", f"(;{HEADER}{CAPTURE})(;PB[Other]RE[W+R];B[aa])"),
    "the size in the second node": CLEAN.replace("SZ", ";SZ"),
    "a name given twice alike": CLEAN.replace("PW[", "PB[Mira Quill]PW["),
    "a smiley after": CLEAN + "\nBetter luck next time (;",
    "smileys and brackets around": f"Hi (; see [1] :) (and [2]) ;-) (; [oops\n{CLEAN} (; bye [x]",
    "a move named in the letter": f"Your W[dd] was bad (B[dc] too).\n{CLEAN}\nSo was W[hb].",
    "a parenthesis too many": CLEAN + ")",
    "gzip in two parts": gzip.compress(CLEAN[:30].encode()) + gzip.compress(CLEAN[30:].encode()),
    "gzip of UTF-16": gzip.compress(CLEAN.encode("utf-16")),
    "gzip of JSON": gzip.compress(render(read(CLEAN), "json")),
    "moves quoted in a comment": CLEAN.replace(";W[hb]", "C[try B[aa] or W[bb] here];W[hb]"),
}


@pytest.mark.parametrize("case", SAME_GAME)
def test_a_harmless_oddity_is_read_in_silence(case):
    (record,) = readable(SAME_GAME[case])

    assert (game_of(record), record.warnings) == (game_of(read(CLEAN)), [])
    assert count_moves(record.main_line) == 7


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (";W[hb]", "C[slow;W[hb]", r"missing ] is assumed before this: ;W[hb]"),
        (";W[hb]", "C[C:\\games\\];W[hb]", "missing ]"),
        (";W[hb]", ";C[slow W[hb]", "missing ]"),
        (";W[hb]", "BL[30\n;w[hb]", "missing ]"),
        ("[hb]", "[hb", "missing ]"),
        ("Quill]", "Quill", "before this: PW[Tobin Reed]"),
        ("Reed]", "Reed ", "before this: RE[B+R]"),
        ("B+R]", "B+R", "before this: ;B[dc]"),
        ("Quill]", "Quill], ", "is skipped: ,"),
        (";W[hb]", ";C[slow] really W[hb]", "is skipped: really"),
        (";W[hb]", "\n\n4. ;W[hb]", "line 3: this is not SGF and is skipped: 4."),
        (";W[hb]", " (page two) ;W[hb]", "is skipped: page two"),
        (";W[hb]", ";[aa];W[hb]", "is skipped: [aa]"),
        (";W[hb]", ";В[aa];W[hb]", "is skipped: В"),
        (";W[hb]", ";R[aa];W[hb]", "misspelt move, and is not played: R[aa]"),
        (";W[hb]", ";W[hb]TR[a4]", "not drawn: TR[a4]"),
        (";W[hb]", ";W[hb]LB[zz:A]", "not drawn: LB[zz:A]"),
        (";W[hb]", ";PL[X];W[hb]", "neither player: PL[X]"),
        (";W[hb]", ";W[hb]RE[W+R]", "an earlier value counts, not this: RE[W+R]"),
        ("Reed]", "Reed][Ivo]", "not this: PW[Ivo]"),
        (";B[de]", "(;B[de])(;B[aa];W[bb](;B[cc])(;B[9]))", "move 9 (B[9] on line 1)"),
        (";B[de]", "(;B[de])(;AB[a])", "the rest of a variation is left out"),
        (";B[de]", "(;B[de]);B[aa]", "read as another variation"),
        (";B[de]", ";B[de]);W[aa]", "outside the game's parentheses and is left out: ;W[aa])"),
        (";B[de]", ";B[de])(;W[aa]", "left out: ;W[aa])"),
        (";B[de]", ";B[de])GC[Cup]", "left out: GC[Cup])"),
        (";B[de]", "(;B[de]", "a closing parenthesis is missing"),
        ("(;GM", ";B[aa])\n(;GM", "line 1: this stands outside"),
    ],
)
def test_what_is_skipped_or_mended_is_warned_of_and_the_game_is_kept(old, new, words):
    (record,) = readable(CLEAN.replace(old, new))

    (warning,) = record.warnings
    assert words in warning
    assert game_of(record) == game_of(read(CLEAN))
    assert through(record, "json", "sgf") == record


def test_illegal_variations_get_one_warning_between_them():
    record = read(sgf("RU[russian]", ";B[aa](;W[bb])(;W[aa])(;W[aa])(;W[aa])"))

    assert record.warnings == [
        "a variation stops at an illegal move (W[aa] on line 1): there is already a dot on 1-7"
        " (2 more variations have faults)"
    ]


@pytest.mark.parametrize(("komi", "warnings"), [("0.0", 0), ("1", 1)])
def test_a_komi_under_the_paper_rules_is_warned_of(komi, warnings):
    record = read(sgf(f"RU[paper]KM[{komi}]"))

    assert record.warnings == ["line 1: the paper rules have no komi: KM[1]"] * warnings


def test_a_ruined_game_lists_only_its_first_faults():
    record = read(sgf(HEADER, CAPTURE + ";junk" * 500))

    assert len(record.warnings) == 21
    assert record.warnings[-1] == "there are more such faults, which are not listed"


def test_a_game_cut_off_anywhere_is_refused_and_the_rest_of_its_collection_is_read():
    whole = sgf(HEADER + "C[Round one]", ";B[aa](;W[bb]C[Good];B[cc])(;W[cc])")
    for length in range(len("(;GM["), len(whole)):
        first, cut, last = readable(f"{CLEAN}\n{whole[:length]}\n{CLEAN}")

        assert cut.startswith("line 2: the game breaks off, ")
        assert first == last == read(CLEAN)
        assert first.warnings == last.warnings == []


FULL = "(;GM[40]SZ[3]RU[russian]RE[{}];B[ba];W[bb];B[ab];W[aa];B[cb];W[ca];B[bc];W[ac];B[cc])"


@pytest.mark.parametrize("result", ["W+R", "W+T", "W+?", "W+G", "0", "B+5", "Red wins"])
def test_the_count_of_a_full_sheet_outweighs_another_result(result):
    record = read(FULL.format(result))

    assert figures(record) == ([1, 0], [1, 0], ("full", 0))
    assert record.warnings == [f"the file's result is {result}, but its moves give 1:0"]


def test_a_safe_last_dot_is_warned_of_only_once_the_sheet_is_full():
    full = FULL.format("").replace("russian", "russian,LastSafe=1")

    assert read(full).warnings == ["the score leaves out the option LastSafe=1 (a safe last dot)"]
    assert read(full.replace(";B[cc]", "")).warnings == []


@pytest.mark.parametrize(
    ("result", "ending"),
    [
        ("Red wins by resignation", ("resign", 1)),
        ("White resigned", ("resign", 0)),
        ("Black won on time.", ("timeout", 0)),
        ("Blue ran out of time", ("timeout", 1)),
        ("Blue lost to Red", ("verdict", 1)),
        ("Red wins, Blue resigned", ("resign", 1)),
        ("Blue wins by 1 point", ("finish", 0)),
        ("White+Resign", ("resign", 1)),
        ("B + resign", ("resign", 0)),
        ("Tobin Reed wins", ("verdict", 1)),
        ("Mira resigned", ("resign", 1)),
        ("0-1", ("verdict", 1)),
        ("Niebieski wygrał przez poddanie", ("resign", 0)),
        ("Победа красных по времени", ("timeout", 1)),
        ("Синие сдались", ("resign", 1)),
        ("Červený vyhrál", ("verdict", 1)),
        ("Remis", ("verdict", 0, 1)),
        ("Game drawn by agreement", ("verdict", 0, 1)),
        ("Void", None),
    ],
)
def test_a_result_in_words_is_read(result, ending):
    record = read(CLEAN.replace("B+R", result))

    assert (figures(record)[2], record.warnings) == (ending, [])
    assert through(record, "json", "sgf") == record


@pytest.mark.parametrize(
    "result", ["Blue did not win", "Blue by resignation", "Red wins?", "Ivo wins", "Blue Red wins"]
)
def test_an_unclear_result_names_no_winner_and_is_warned_of(result):
    record = read(CLEAN.replace("B+R", result))

    assert figures(record)[2] is None
    assert record.warnings == [
        f"this result is not understood, so it names no winner: RE[{result}]"
    ]


def test_a_colour_that_is_also_the_other_players_name_names_no_winner():
    record = read(sgf("RU[russian]PW[Black]RE[Black wins]"))

    assert figures(record)[2] is None


@pytest.mark.parametrize(
    ("moves", "turn"),
    [
        (";B[aa];PL[B];B[bb]", 1),
        (";B[aa];PL[B]B[bb];W[cc]", 0),
        (";B[aa]PL[b];B[bb]", 1),
        (";B[aa];W[bb];PL[2]", 1),
        (";B[aa];PL[B];W[bb]", 0),
        (";B[aa];AB[cc];W[bb]", 0),
        (";B[aa](;PL[B];B[bb])(;W[bb])(;PL[B];B[cc])", 1),
    ],
)
def test_a_paper_game_may_hand_the_turn_over(moves, turn):
    record = read(sgf("RU[paper]", moves))

    assert (position(record).turn, record.warnings) == (turn, [])
    assert through(record, "json", "sgf") == record


def test_a_paper_game_still_goes_by_turns_where_nothing_hands_one_over():
    with pytest.raises(RecordError, match=r"move 2 .*another player's turn"):
        read(sgf("RU[paper]", ";B[aa];B[bb]"))
    (warning,) = read(sgf("RU[paper]", ";B[aa](;PL[B];B[bb])(;B[cc])")).warnings
    assert "another player's turn" in warning


def test_a_game_whose_turn_was_handed_over_can_be_played_on():
    game = load(REPORTED / "turn-change.sgf")

    game.undo()
    game.play(3, 4)

    assert game.captured == [1, 0]
