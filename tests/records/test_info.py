"""A record's info by name."""

from kropki import Game, dumps, loads


def test_info_is_plain_text_without_the_blanks():
    game = loads(r"(;GM[40]SZ[9]DT[ 2024-05-01 ]EV[Cup [A\]]BR[]WR[1800]RE[B+R];B[cc];W[dd])")

    expected = {"date": "2024-05-01", "event": "Cup [A]", "result": "B+R", "red_rank": "1800"}
    assert game.info == expected


def test_the_moves_give_the_result_of_two_players_only():
    two, three = Game(5, 5), Game(5, 5, players=3)
    two.resign()
    three.resign()
    three.resign()

    assert (loads(dumps(two)).info, loads(dumps(three)).info) == ({"result": "W+R"}, {})
