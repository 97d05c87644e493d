"""Loaded games, as a programmer meets them."""

import json
import warnings
from pathlib import Path
from xml.etree import ElementTree

import pytest

import kropki
from kropki import IllegalMoveError, Move, RecordError, RecordWarning, dumps, load, load_all, loads
from kropki.records import files, seeking
from tests.helpers import FIXTURES, reference, state
from tests.records.helpers import CAPTURE, SPORT, sgf
from tests.rules.test_position import COPIERS, check_territories

NOTED = sgf(SPORT + "EV[Cup]RE[W+R]", ";B[aa]C[Odd.](;W[bb];W[cc]TR[cc])(;W[dd]C[Better.])")


def check_replay(game):
    replayed = game.at(0)
    for move in game.moves:
        replayed.play(move)
    assert state(replayed) == state(game)
    assert dumps(replayed) == dumps(game)


@pytest.mark.parametrize("folder", ["games", "untidy", "reported"])
@pytest.mark.filterwarnings("ignore::kropki.RecordWarning")
def test_every_real_record_replays_its_own_moves(folder):
    paths = [path for path in reference(folder).iterdir() if path.suffix in (".sgf", ".sav")]
    games = [game for path in paths for game in load_all(path, skip_broken=True)]

    assert len(games) >= len(paths) - 3
    for game in games:
        check_replay(game)
        if len(game.moves) < 250:
            check_territories(game)


@pytest.mark.parametrize(
    ("header", "moves"),
    [
        (SPORT + "RE[B+9]", ";B[aa][bb];W[cc];W[dd]"),
        ("RU[territory]", CAPTURE + ";W[.dceddecddc]"),
        ("RU[paper]", ";B[aa];PL[B];B[bb];AW[cc][dd];W[ee]"),
    ],
)
@pytest.mark.filterwarnings("ignore::kropki.RecordWarning")
def test_what_only_a_record_may_hold_is_replayed_but_refused_to_a_fresh_game(header, moves):
    game = loads(sgf(header, moves))
    fresh = kropki.Game(9, 7, game.rules)

    check_replay(game)
    with pytest.raises(IllegalMoveError):
        list(map(fresh.play, game.moves))


def test_a_loaded_game_is_strict_once_it_leaves_its_record():
    game = loads(NOTED).at(1)
    with pytest.raises(IllegalMoveError, match="another player's turn"):
        game.play(Move((5, 5), player=0))

    game.play(4, 4)
    with pytest.raises(IllegalMoveError, match="another player's turn"):
        game.play(Move((2, 2), player=1))

    game.undo()
    game.play(1, 1)
    game.play(Move((2, 2), player=1))
    assert game.dots == {(0, 0): 0, (1, 1): 1, (2, 2): 1}


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_a_loaded_game_keeps_its_notes(copier):
    with pytest.warns(RecordWarning):
        game = loads(NOTED.replace("TR[", "AE[aa]TR["))
    written, twin = dumps(game, "sgf"), copier(game)

    assert (dumps(twin, "sgf"), twin.info) == (written, {"event": "Cup", "result": "W+R"})
    check_replay(twin)
    twin.undo()
    twin.undo()
    twin.play(5, 5)
    assert "Better." in dumps(twin, "sgf")
    assert dumps(game, "sgf") == written


def test_loads_takes_text_as_it_is_and_bytes_as_a_file():
    text = sgf(SPORT + "CA[cp1251]PB[Фёкла]")

    assert loads(text).names == loads(text.encode("cp1251")).names == ["Фёкла", "Red"]
    assert json.loads(dumps(loads(text)))["players"][0] == {"name": "Фёкла"}


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: loads(""), RecordError, "empty"),
        (lambda: loads("(;GM[40]SZ[9]C[\ud800])"), RecordError, "not utf-8"),
        (lambda: loads(Path("game.sgf")), TypeError, "load opens a file"),
        (lambda: dumps(kropki.Game(), "png"), RecordError, "'json', 'sgf' or 'svg', not 'png'"),
        (lambda: kropki.save("game.sgf", kropki.Game()), TypeError, "a Game is needed, not str"),
        (lambda: load_all(FIXTURES / "none.sgf"), RecordError, "none.sgf: No such file"),
    ],
)
def test_a_wrong_call_is_told_why(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.fixture
def league(tmp_path):
    games = [sgf(SPORT + "PB[a]"), sgf(SPORT + "PB[b]RE[eh]"), sgf(moves=";B[aa];W[aa]"), sgf()]
    (tmp_path / "league.sgf").write_text("\n".join(games))
    return tmp_path / "league.sgf"


def test_load_all_reads_each_game_in_its_turn_and_names_it(league):
    games = load_all(league)

    with warnings.catch_warnings(action="error"):
        assert next(games).names[0] == "a"
    with pytest.warns(RecordWarning, match="league.sgf, game 2: this result") as caught:
        assert next(games).names[0] == "b"
    with pytest.raises(RecordError, match=r"league.sgf, game 3: move 2 \(W\[aa\] on line 3\)"):
        next(games)
    assert caught[0].filename == __file__


def test_load_all_may_skip_a_broken_game(league):
    with pytest.warns(RecordWarning) as caught:
        names = [game.names[0] for game in load_all(league, skip_broken=True)]

    assert names == ["a", "b", "Blue"]
    assert "game 3: move 2" in str(caught[1].message)


@pytest.mark.parametrize("resolution", [0, 10**12], ids=["an old file", "a new file"])
def test_walking_a_collection_by_number_parses_each_game_a_few_times(
    resolution, tmp_path, monkeypatch
):
    path, parsed = tmp_path / "league.sgf", []
    path.write_text("".join(sgf(f"{SPORT}PB[{number}]") for number in range(1, 31)))
    monkeypatch.setattr(files, "gather_in_root", lambda tree: parsed.append(tree.start))
    monkeypatch.setattr(seeking, "_TIME_RESOLUTION_NS", resolution)
    numbers = [*range(1, 31), *range(30, 0, -1)]

    assert [int(load(path, game=number).names[0]) for number in numbers] == numbers
    assert len(parsed) <= 2 * len(numbers)
    with pytest.raises(RecordError, match="there is no game 31: the file holds 30"):
        load(path, game=31)


def test_load_sees_a_collection_change_and_keeps_its_line_numbers(league):
    assert load(league, game=4).captured == [1, 0]
    with pytest.raises(RecordError, match="on line 3"):
        load(league, game=3)

    league.write_text(league.read_text().replace(";W[aa]", ";W[bb]"))

    assert len(load(league, game=3).moves) == 2


def test_a_notebook_gets_a_small_picture():
    picture = ElementTree.fromstring(loads(sgf())._repr_svg_())

    assert picture.tag.endswith("svg")
    assert 300 < int(picture.get("width")) < 500
