"""Whatever is saved comes back."""

import json
import sys
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kropki import Game, RecordError, load, save
from kropki.records.files import read_record, render
from kropki.records.record import Address, Line, Record, Step
from kropki.rules.game import referee_of
from kropki.rules.move import Move
from kropki.rules.point import Point
from tests.helpers import games, state
from tests.records.helpers import CAPTURE, SPORT, figures, read, sgf, through

# Plain random text seldom meets the characters that a format gives a meaning to.
AWKWARD = ["\\", "]", "[", ";", "(", ")", ":", " ", "\r", "\n", "\t", "\0", '"', "\ufeff", "Ж"]
PHRASES = ["B[aa]", ";B[aa", "PW[", "(;FF[4", "CA[cp1251]", "B pressed STOP", "<b>x</b>"]
texts = st.text() | st.lists(st.sampled_from(AWKWARD + PHRASES), max_size=8).map("".join)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("records")


@given(games())
def test_any_game_survives_json(folder, game):
    save(game, folder / "game.json")

    assert state(load(folder / "game.json")) == state(game)


@given(games(max_players=2))
def test_any_game_of_two_survives_sgf(folder, game):
    save(game, folder / "game.sgf")

    assert state(load(folder / "game.sgf")) == state(game)


@pytest.mark.parametrize("kind", ["json", "sgf"])
@given(names=st.tuples(texts, texts), header=texts, comment=texts, clock=st.floats(0, 1e6))
def test_any_name_comment_and_clock_survives(kind, names, header, comment, clock):
    settings = referee_of(Game(5, 5, "sport", names=names)).settings
    steps = [Step(Move(Point(x, 2), player=0), comment, clock) for x in (1, 2)]
    record = Record(settings, [Line(None, steps[:1]), Line(Address(0, 0), steps[1:])], header)

    assert through(record, kind) == record


@pytest.mark.parametrize("kind", ["json", "sgf"])
@pytest.mark.parametrize("rules", ["paper", "sport"])
@pytest.mark.parametrize("played", [0, 1])
@pytest.mark.parametrize("first", [0, 1])
def test_a_date_a_time_control_a_handicap_and_a_claim_survive(kind, rules, played, first):
    game = Game(9, 9, rules, setup=[(1, (2, 2)), (1, (6, 6))])
    settings = replace(referee_of(game).settings, first=first)
    moves = [Move(Point(4, 4), player=first), Move(action="timeout", player=0)] * played
    notes = {"DT": ["2026-01-02"], "TM": ["0"], "OT": ["0+30"], "HA": ["2"]}
    record = Record(settings, [Line(None, list(map(Step, moves)))], "Blue left [move 2].", notes)

    back = through(record, kind)

    assert (back, back.warnings) == (record, [])


@pytest.mark.parametrize("kind", ["json", "sgf"])
def test_every_point_of_the_largest_sgf_sheet_survives(kind, folder):
    game = Game(52, 52, "territory")
    for y, x in product(range(52), repeat=2):
        game.play(x if y % 2 else 51 - x, y)
    save(game, folder / f"full.{kind}")

    assert len(game.moves) == 52 * 52
    assert load(folder / f"full.{kind}").moves == game.moves


def test_written_sgf_is_plain_utf8_with_zagrams_flags_and_keeps_what_it_does_not_know():
    moves = ";B[dc]BL[9.5](;W[dd]ZZ[a\\]b][])(;W[aa]C[Ą])"
    original = sgf("CA[cp1250]RU[russian]PB[Żak]AB[ba]DT[2020-01-02]", moves).encode("cp1250")

    header, _, rest = render(read(original), "sgf").decode().partition("SZ")

    assert header.startswith("(;FF[4]GM[40]CA[UTF-8]AP[kropki.py:")
    assert rest.replace("\n", "") == f"[9:7]{SPORT}KM[0]PB[Żak]DT[2020-01-02]AB[ba]{moves})"


@pytest.mark.parametrize(
    ("game", "words"), [(Game(53, 9), "at most 52 points a side"), (Game(9, 9, players=3), "two")]
)
def test_a_game_that_sgf_cannot_hold_is_offered_json(game, words, tmp_path):
    with pytest.raises(RecordError, match=f"{words}.*save it as JSON"):
        save(game, tmp_path / "game.sgf")

    assert not list(tmp_path.iterdir())


def edited(record, edit):
    data = json.loads(render(record, "json"))
    edit(data)
    return read(json.dumps(data))


@pytest.mark.parametrize("move", [{"point": [-1, 0]}, {"point": [0, 60]}, {"player": 7}])
def test_a_faulty_variation_that_sgf_has_no_words_for_is_offered_json(move):
    variation = {"line": 0, "after": 0, "moves": [{"player": 0, "point": [0, 0]} | move]}
    record = edited(read(sgf()), lambda data: data.update(variations=[variation]))

    assert "variations[0].moves[0]" in record.warnings[0]
    with pytest.raises(RecordError, match=r"in a variation.*save it as JSON"):
        render(record, "sgf")


@pytest.mark.parametrize("notes", [{"KA": ["resign:B"]}, {"TB": [".ab"]}, {"B": ["aa"]}])
def test_a_kept_property_never_turns_into_a_move(notes):
    record = read(sgf("RU[territory]"))
    noted = edited(record, lambda data: data["moves"][2].update(sgf=notes))

    assert through(noted, "sgf") == record


def test_a_move_of_many_dots_is_written_a_dot_to_a_node_and_still_counts_as_one():
    record = read(sgf(moves=";B[aa];W[ba][ca]W[da]"))

    assert render(record, "sgf").endswith(b";B[aa];W[ba];W[ca]KJ[];W[da]KJ[])\n")
    assert through(record, "sgf") == record


def test_a_variation_that_names_a_dot_without_a_point_survives():
    record = read(sgf(moves="(;B[aa])(;KA[dot])"))

    assert through(record, "json") == record


def test_a_loaded_game_keeps_its_notes_as_it_is_played_on_or_taken_back(tmp_path):
    path = tmp_path / "game.sgf"
    moves = CAPTURE.replace(";W[dd]", "C[Keen](;W[dd]") + ")(;W[aa]C[Safer])"
    path.write_text(sgf(SPORT + "RE[B+R]EV[Cup]", moves))
    game = load(path)

    game.undo()
    game.play(0, 6)
    save(game, path)

    record = read_record(path)
    assert (record.main_line[0].comment, record.lines[1].steps[0].comment) == ("Keen", "Safer")
    assert (record.sgf, figures(record)) == ({"EV": ["Cup"]}, ([1, 0], [1, 0], None))
    assert record.main_line[-1].move.point == (0, 6)


def test_a_save_that_fails_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr("os.fsync", disk_full)

    with pytest.raises(RecordError, match=r"game\.json: No space left"):
        save(Game(), path)

    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_game_taken_back_loses_its_result_but_keeps_a_variation_at_its_new_end(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text(sgf(SPORT + "RE[B+Resign]", ";B[aa](;W[bb])(;W[cc])"))
    game = load(path)

    game.undo()
    game.undo()
    save(game, path)

    record = read_record(path)
    assert (record.sgf, figures(record)[2]) == ({}, None)
    assert record.lines[1].steps[0].move.point == (2, 2)


def test_each_pool_is_written_under_its_owners_colour():
    record = read(sgf("RU[territory]", ";W[ba];W[ab];W[bc];W[cb];TB[.baabbccb]"))

    assert render(record, "sgf").endswith(b";TB[]TW[.baabbccbba])\n")


def test_an_extension_may_be_in_capitals(tmp_path):
    save(Game(5, 5), tmp_path / "GAME.SGF")

    assert (tmp_path / "GAME.SGF").read_text().startswith("(;FF[4]")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and permissions")
def test_saving_over_a_file_keeps_its_permissions_and_a_link_to_it(tmp_path):
    path, link = tmp_path / "game.json", tmp_path / "link.json"
    path.touch(0o600)
    link.symlink_to(path)

    save(Game(5, 5), link)

    assert (link.is_symlink(), load(path).width, path.stat().st_mode & 0o777) == (True, 5, 0o600)
