"""Whole games whose score after every move is known from elsewhere."""

import json

from kropki import Game
from tests.helpers import FIXTURES, reference, suggested_circuits


def read_games(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def check_paper_game(known, lines):
    game = Game(known["width"], known["height"], players=known["players"], lines=lines)
    changes = {index: [area, captured] for index, area, captured in known["changes"]}
    expected = [[0] * game.players] * 2
    for index, (x, y) in enumerate(known["moves"]):
        assert not game.over
        point = next(point for point in game.legal_moves() if point == (x, y))
        game.play(x, y, circuits=suggested_circuits(game, point) if lines == "by-hand" else ())
        expected = changes.get(index, expected)
        assert [game.area, game.captured] == expected, f"after move {index + 1}\n{game}"
    assert game.over
    assert [game.area, game.captured] == [known["area"], known["captured"]]


def test_paper_games_match_after_every_move():
    known_games = read_games(FIXTURES / "paper-games.jsonl")
    assert len(known_games) == 201
    for known in known_games:
        check_paper_game(known, "automatic")


def test_drawing_every_suggested_circuit_by_hand_equals_automatic_lines():
    for known in read_games(FIXTURES / "paper-games.jsonl")[:-1:3]:
        check_paper_game(known, "by-hand")


def test_sport_games_match_after_every_move():
    known_games = read_games(reference("oracle/sport-games.jsonl"))
    assert len(known_games) >= 300
    for known in known_games:
        game = Game(known["width"], known["height"], "sport")
        changes = dict(known["changes"])
        expected = [0, 0]
        for index, (x, y) in enumerate(known["moves"]):
            game.play(x, y)
            expected = changes.get(index, expected)
            assert game.captured == expected, f"after move {index + 1}\n{game}"
        assert game.over
        assert game.captured == known["captured"]
