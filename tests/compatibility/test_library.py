"""The names in `kropki.__all__`, as docs/library.md and docs/engine.md gave them."""

import pytest

import kropki
from kropki import Engine, Game, IllegalMoveError, Move, RecordError, RecordWarning, load, save
from tests.compatibility.helpers import CAPTURE, RING


def after(points, rules="paper", **options):
    game = Game(5, 3, rules, **options)
    for point in points:
        game.play(point)
    return game


def test_the_names_are_still_public():
    names = "Engine Game IllegalMoveError Move RecordError RecordWarning load save"

    assert set(kropki.__all__) >= set(names.split())
    assert issubclass(IllegalMoveError, ValueError)
    assert issubclass(RecordError, ValueError)
    assert issubclass(RecordWarning, Warning)


def test_a_new_game_has_its_settings():
    game = Game()
    chosen = Game(width=5, height=4, rules="paper-captures", players=3, names=["A", "B", "C"])

    assert (game.width, game.height, game.rules, game.players) == (60, 40, "paper", 2)
    assert (game.names, game.turn, game.over) == (["Blue", "Red"], 0, False)
    assert (game.moves, game.winners) == ([], [])
    assert (chosen.width, chosen.height, chosen.rules) == (5, 4, "paper-captures")
    assert (chosen.players, chosen.names) == (3, ["A", "B", "C"])
    assert Game(100, 100, "paper", 8).players == 8


@pytest.mark.parametrize(
    "settings",
    [{"width": 2}, {"height": 101}, {"rules": "go"}, {"players": 9}, {"opening": "x"}, {"komi": 1}],
)
def test_bad_settings_raise_value_error(settings):
    with pytest.raises(ValueError, match=r"\w"):
        Game(**settings)


@pytest.mark.parametrize(
    ("opening", "dots"),
    [("empty", 0), ("cross", 4), ("double-cross", 8), ("four-crosses", 16), ("random-crosses", 16)],
)
def test_an_opening_lays_start_dots_that_are_no_moves(opening, dots):
    game, again = (Game(20, 20, "sport", opening=opening, seed=1) for _ in range(2))

    assert (len(game.legal_moves()), game.moves) == (400 - dots, [])
    assert str(game) == str(again)


def test_a_game_is_played_shown_finished_and_undone():
    game = Game(5, 3, names=["Ann", "Bo"])
    game.play(1, 0)
    game.play(x=1, y=1)
    game.play(Move((0, 1)))
    for point in CAPTURE[3:]:
        game.play(point)

    assert str(game) == ". A . . B\nA b A . .\n. A . . B"
    assert (game.area, game.captured, game.scores, game.turn) == ([2, 0], [1, 0], [2, 0], 1)
    assert game.legal_moves()[:4] == [(0, 0), (2, 0), (3, 0), (3, 1)]
    game.finish()
    assert (game.over, game.winners, game.legal_moves()) == (True, [0], [])
    assert repr(game) == "<Game 5×3, paper, 8 moves, over>"
    game.undo()
    game.undo()
    assert (game.over, game.area, game.turn) == (False, [0, 0], 0)


def test_a_refusal_changes_nothing():
    game = after(CAPTURE)
    for refused in (game.ground, game.pass_turn, lambda: game.play(5, 0), Game().undo):
        with pytest.raises(IllegalMoveError):
            refused()
    with pytest.raises(IllegalMoveError, match="move 8: there is already a dot"):
        game.play(1, 1)

    assert game.moves == after(CAPTURE).moves


def test_a_move_is_a_frozen_value():
    move = after(CAPTURE).moves[0]

    assert move == Move(point=(1, 0), circuits=(), action="dot", player=0)
    assert move in {Move((1, 0), (), "dot", 0)}
    assert (move.point.x, move.point.y) == (1, 0)
    assert (Move().point, Move().circuits, Move().action, Move().player) == (None, (), "dot", None)
    with pytest.raises(AttributeError):
        move.player = 1


def test_lines_are_drawn_by_hand():
    game = after(CAPTURE[:-1], lines="by-hand")
    game.play(1, 2, circuits=[RING])

    assert (game.area, game.moves[-1].circuits) == ([2, 0], (tuple(RING),))
    assert after(CAPTURE, lines="by-hand").area == [0, 0]
    assert after(CAPTURE, "paper-captures", lines="automatic").scores == [1, 0]


def test_players_resign():
    game = Game(5, 5, players=4)
    game.resign()
    game.resign(player=2)
    game.play(Move(action="resign"))

    assert [(move.action, move.player) for move in game.moves] == [("resign", n) for n in (0, 2, 1)]
    assert game.winners == [3]


def test_the_sport_rules_have_grounding_komi_passes_and_extra_turns():
    grounded = Game(39, 32, "sport", opening="cross", komi=0.5)
    grounded.ground()
    game = after(CAPTURE, "sport", extra_turn=True, passing=True)

    assert (grounded.scores, grounded.winners) == ([0, 2.5], [1])
    assert game.turn == 0
    game.pass_turn()
    game.pass_turn()
    assert (game.over, game.scores) == (True, [1, 0])


def test_the_territory_rules_count_pools():
    game = after(CAPTURE, "territory")

    assert [set(pool) for pool in game.pools()] == [set(RING)]
    game.finish()
    assert game.scores == [1, 0]
    game.undo()
    game.finish(pools=[])
    assert game.winners == [0, 1]


@pytest.mark.parametrize("name", ["game.json", "game.sgf"])
def test_a_game_is_saved_and_loaded(name, tmp_path):
    game = after(CAPTURE, names=["Żaneta", "Борис"])
    save(game=game, path=tmp_path / name)
    loaded = load(str(tmp_path / name))

    assert (loaded.moves, loaded.names, loaded.area) == (game.moves, game.names, [2, 0])


def test_pictures_are_saved(tmp_path):
    for name, mark in (("game.svg", b"<svg"), ("game.png", b"\x89PNG")):
        save(after(CAPTURE), str(tmp_path / name))
        assert mark in (tmp_path / name).read_bytes()[:200]


def test_load_takes_a_game_number_and_an_encoding(tmp_path):
    text = "(;GM[40]SZ[5]RU[sport];B[aa])(;GM[40]SZ[6]RU[sport]PB[Борис];B[bb])"
    (tmp_path / "two.sgf").write_bytes(text.encode("koi8-r"))
    game = load(path=tmp_path / "two.sgf", game=2, encoding="koi8-r")

    assert (game.width, game.names[0]) == (6, "Борис")


def test_failures_are_errors_and_doubts_are_warnings(tmp_path):
    (tmp_path / "doubt.sgf").write_text("(;GM[40]SZ[5]RU[sport]RE[B+7];B[aa];W[bb])")

    with pytest.raises(RecordError, match="52"):
        save(Game(), tmp_path / "wide.sgf")
    with pytest.raises(RecordError):
        load(tmp_path / "wide.sgf")
    with pytest.warns(RecordWarning):
        load(tmp_path / "doubt.sgf")


@pytest.mark.parametrize("rules", ["paper", "paper-captures", "sport", "territory"])
def test_the_engine_plays_a_game_that_its_seed_repeats(rules):
    def played():
        game, engine = Game(6, 6, rules, opening="cross"), Engine(level=8, threads=1, seed=1)
        while not game.over:
            game.play(engine.choose(game, seconds=60, effort=20))
        return game

    assert played().moves == played().moves
    with pytest.raises(IllegalMoveError):
        Engine().choose(played())


def test_the_engine_has_eight_levels_and_threads():
    game = Game(7, 7, players=3, lines="by-hand")
    for engine in (*map(Engine, range(1, 9)), Engine(8, 2)):
        game.play(engine.choose(game, 0.02))

    assert len(game.moves) == 9
    for settings in ({"level": 0}, {"level": 9}, {"threads": 0}, {"threads": 65}):
        with pytest.raises(ValueError, match=r"\w"):
            Engine(**settings)
