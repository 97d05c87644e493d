"""What each site and program means by its SGF. Every case must also survive conversion."""

import pytest

from kropki import RecordWarning, load
from kropki.records.record import count_moves
from kropki.records.replay import position
from tests.records.helpers import CAPTURE, RING, SPORT, TERRITORY, figures, read, sgf, through

DRAWN = CAPTURE.replace("B[de]", f"B[de{RING}]")
HOUSE = ";B[dc];W[hb];B[cd];W[hc];B[ed];W[hd];B[de]"
# B's diamond hangs in mid-sheet, and so do W's two live dots.
B_GROUNDS, W_GROUNDS = [0, 4], [3, 0]
OPEN, TAKEN = ([0, 0], [0, 0], None), ([1, 0], [1, 0], None)
DOTS_GAME, KATAGO = "AP[DotsGame]", "AP[katago]RU[dotsCaptureEmptyBase0sui1]"
PLAYDOTS = "AP[Спортивные Точки (playdots.ru)]RU[russian]"


def ended(ending, *winners, scores=(1, 0)):
    return [1, 0], list(scores), (ending, *winners)


CASES = {
    "territory applies no unwritten ring": (TERRITORY, CAPTURE, OPEN),
    "territory applies a written ring": (TERRITORY, DRAWN, TAKEN),
    "a ring need not hold the new dot": (TERRITORY, f"{CAPTURE};W[aa];B[ba{RING}]", TAKEN),
    "a ring may come without a dot": (TERRITORY, f"{CAPTURE};B[{RING}]", TAKEN),
    "a ring belongs to its dots' colour": (TERRITORY, f"{CAPTURE};W[aa{RING}]", TAKEN),
    "one move's rings may overlap": (
        TERRITORY,
        f"{CAPTURE};B[ec][fd];B[ee.dcecfdeedecddc{RING}]",
        TAKEN,
    ),
    "sport counts a late ring once": ("RU[russian]", f"{HOUSE};W[dd];B[aa{RING[:-2]}]", TAKEN),
    "rings with no rules mean territory": ("", f"{DRAWN};W[ib];W[gc];W[ic]", TAKEN),
    "szkrab means territory": ("AP[www.szkrab.net.pl:0.0.1]", CAPTURE, OPEN),
    "kropla means territory": ("AP[kropla]", CAPTURE, OPEN),
    "no territory means sport": ("RU[No territory]", CAPTURE, TAKEN),
    "the first draft of the flags": ("RU[mustsurround,minimalarea=1]", CAPTURE, TAKEN),
    "the Kropki program's empty moves": ("AP[Kropki:0084.12]RU[2]", f";W[]{DRAWN};W[]", TAKEN),
    "an empty value beside a dot": (SPORT, CAPTURE.replace(";B[de]", ";W[]B[de]"), TAKEN),
    "set-up dots take part": (SPORT + "AB[dc][cd][ed]AW[dd]", ";B[de]", TAKEN),
    "set-up dots alone capture": (SPORT + "AB[dc][cd][ed][de]AW[dd]", "", TAKEN),
    "set-up in a later node": (SPORT, ";AB[cc:ec][cd][ed];AW[dd];AE[cc];B[de]", TAKEN),
    "an erased set-up dot": (SPORT, ";AB[dc][cd][ed]AW[dd];AE[dc];B[de]", OPEN),
    "our own comment is no stop": (SPORT + "AP[kropki.py]", CAPTURE + "C[B pressed STOP]", TAKEN),
    "dots added in mid-game": (SPORT, ";B[dc];AW[dd]AB[cd][ed];B[de]", TAKEN),
    "the game is the first branch": (SPORT, f"({CAPTURE})(;B[aa])", TAKEN),
    "colours need not alternate": (SPORT, ";W[dd];B[dc];B[cd];;B[ed][de]", TAKEN),
    "resignation": (SPORT + "RE[W+Resign]", CAPTURE, ended("resign", 1)),
    "time": (SPORT + "RE[W+T]", CAPTURE, ended("timeout", 1)),
    "a margin": (SPORT + "RE[B+1]", CAPTURE, ended("finish", 0)),
    "no margin": (SPORT + "RE[W+?]", CAPTURE, ended("verdict", 1)),
    "an agreed draw": (SPORT + "RE[Draw]", CAPTURE, ended("verdict", 0, 1)),
    "a win by nothing": (SPORT + "KM[1]RE[B+0]", CAPTURE, ended("finish", 0, 1, scores=(1, 1))),
    "an unknown result": (SPORT + "RE[?]", CAPTURE, TAKEN),
    "komi": (SPORT + "KM[1.5]RE[W+0.5]", CAPTURE, ended("finish", 1, scores=(1, 1.5))),
    "pointsOp's red win": (SPORT + "KM[6]RE[R+-5]", CAPTURE, ended("finish", 1, scores=(1, 6))),
    "notAgo names only the winner": (
        "AP[notAgo:4.2.4]RU[Особый]RE[B+G]",
        CAPTURE,
        ended("ground", 0, scores=W_GROUNDS),
    ),
    "zagram's stop is a comment": (
        SPORT + "RE[?]",
        CAPTURE + "C[B pressed STOP];W[aa];W[ba]",
        ended("ground", 1, scores=B_GROUNDS),
    ),
    "playdots' finishing dots": (
        PLAYDOTS + "RE[W+4]",
        CAPTURE + ";W[aa][ba]",
        ended("ground", 1, scores=B_GROUNDS),
    ),
    "dots-game grounds": (DOTS_GAME, CAPTURE + ";W[]", ended("ground", 0, scores=W_GROUNDS)),
    "dots-game resigns": (DOTS_GAME, CAPTURE + ";W[resign]", ended("resign", 0)),
    "dots-game draws": (DOTS_GAME, CAPTURE + ";W[draw]", ended("verdict", 0, 1)),
    "dots-game is cut short": (DOTS_GAME, CAPTURE + ";W[interrupt]", TAKEN),
    "katago grounds": (KATAGO + "RE[B+3]", CAPTURE + ";W[]", ended("ground", 0, scores=W_GROUNDS)),
    "katago resigns": (KATAGO + "RE[B+R]", CAPTURE + ";W[resignc\0]", ended("resign", 0)),
    "two passes": (SPORT.replace("Pass=0", "Pass=1"), CAPTURE + ";W[];B[]", ended("passes", 0)),
    "pools": (TERRITORY, f"{CAPTURE};TB[{RING}]TW[]", ([0, 0], [1, 0], ("finish", 0))),
    "analysis after the count": (
        TERRITORY,
        f"{CAPTURE};TB[{RING}]TW[](;W[aa])(;W[ba])",
        ([0, 0], [1, 0], ("finish", 0)),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_dialect_is_read_as_its_writer_means_it(case):
    header, moves, expected = CASES[case]

    record = read(sgf(header, moves))

    assert (figures(record), record.warnings) == (expected, [])
    converted = through(record, "json", "sgf")
    assert (figures(converted), converted.warnings) == (expected, [])
    assert count_moves(converted.main_line) == count_moves(record.main_line)


def test_a_file_with_no_rules_is_territory_if_sport_would_forbid_a_move():
    record = read(sgf("", ";B[dc];B[ec];B[fd];B[ee];B[de];W[dd];B[cd];W[ed]"))

    assert (record.settings.rules.name, figures(record)) == ("territory", OPEN)


def test_a_handicap_game_starts_with_w():
    assert position(read(sgf(SPORT + "HA[2]AB[cc][ee]", ""))).turn == 1


def test_tt_is_a_point_and_capitals_lie_past_z():
    referee = position(read("\n(;SZ[39:32]GM[40];B[tt];W[Az];B[MF])"))

    assert [move.point for move in referee.moves] == [(19, 19), (26, 25), (38, 31)]


def test_clocks_comments_and_unknown_properties_are_read():
    record = read(sgf(SPORT + "BL[75]C[Final]XY[1][2]", ";B[aa]BL[69.9]WL[72]C[a\\]\\\nb]"))

    (step,) = record.main_line
    assert (record.comment, record.sgf) == ("Final", {"BL": ["75"], "XY": ["1", "2"]})
    assert (step.clock, step.comment, step.sgf) == (69.9, "a]b", {"WL": ["72"]})


WIDE = ";B[dc];B[ec];B[fd];B[ee];B[de];B[ed];W[dd];B[cd]"


@pytest.mark.parametrize(
    ("header", "moves", "words"),
    [
        (SPORT.replace("InstantWin=0", "InstantWin=1"), CAPTURE, "InstantWin=1"),
        (SPORT.replace("ScoreTerr=0", "ScoreTerr=1"), WIDE.replace(";B[ed]", ""), "ScoreTerr=1"),
        (
            TERRITORY.replace("Punish=0", "Punish=1"),
            WIDE + ";B[.dcecfdeedecddc]",
            "Punish=1",
        ),
        (DOTS_GAME + "RU[Border,Suicide=1]", CAPTURE, "Border=1"),
        (DOTS_GAME + "RU[BaseMode=2]", CAPTURE, "BaseMode=2"),
        (KATAGO.replace("Base0", "Base1"), CAPTURE, "dotsCaptureEmptyBase=1"),
    ],
)
def test_an_option_that_we_do_not_play_is_warned_of_even_after_conversion(header, moves, words):
    record = read(sgf(header, moves))

    for kinds in ((), ("json",), ("json", "sgf")):
        (warning,) = through(record, *kinds).warnings
        assert words in warning


def test_an_option_with_no_bearing_on_the_game_is_not_warned_of():
    header = SPORT.replace("InstantWin=0", "InstantWin=15").replace("Punish=0", "Punish=1")

    assert read(sgf(header)).warnings == []


@pytest.mark.parametrize(
    ("header", "moves", "words"),
    [
        ("", CAPTURE, "names no rules"),
        ("RU[russian]", CAPTURE + ";W[]", "read as a grounding"),
        (PLAYDOTS + "C[с территорией, с заземлением]", CAPTURE, "territory option"),
        (SPORT + "RE[B+28]", CAPTURE, r"result is B\+28, but its moves give 1:0"),
        (SPORT, ";B[aa];AE[aa]", "AE erases"),
        (SPORT, "(;B[aa])(;B[ab];W[ab])", r"variation stops at an illegal move \(W\[ab\]"),
    ],
)
def test_a_guess_is_a_warning_that_names_the_file(header, moves, words, tmp_path):
    (tmp_path / "game.sgf").write_bytes(sgf(header, moves).encode())

    with pytest.warns(RecordWarning, match=f"game.sgf: .*{words}"):
        load(tmp_path / "game.sgf")
