"""SGF for KataGoDots, whose parser knows neither zagram's flags nor a game's first branch."""

import re

import pytest

from kropki import Game, RecordError
from kropki.records.files import render
from kropki.records.record import Record
from kropki.rules.game import referee_of
from tests.records.helpers import CAPTURE, SPORT, TERRITORY, figures, read, sgf, through


@pytest.mark.parametrize(
    ("opening", "displaced"),
    [("empty", ""), ("cross", ""), ("four-crosses", ""), ("random-crosses", "startPosIsRandom1")],
)
def test_the_rules_are_written_as_katagos_flags(opening, displaced):
    game = Game(39, 32, "sport", opening=opening, seed=1, komi=0.5)
    game.play(0, 0)
    game.ground()
    record = Record.of(referee_of(game))

    text = render(record, "katago").decode()

    assert re.findall(r"RU\[(.*?)\]", text) == ["dotsCaptureEmptyBase0sui1" + displaced]
    assert text.endswith(";B[aa];W[])\n")
    back = read(text)
    assert (figures(back), back.warnings) == (figures(record), [])
    assert (back.lines, set(back.settings.setup)) == (record.lines, set(record.settings.setup))


def test_flags_that_katago_has_no_word_for_come_back():
    record = read(sgf(SPORT.replace("Stop=1", "Stop=0").replace("Win=0", "Win=15") + "RE[B+R]"))

    assert through(record, "katago") == record


def test_a_longer_variation_cannot_displace_the_game():
    record = read(sgf(moves=f"(;B[aa])({CAPTURE})"))

    assert render(record, "katago").endswith(b"\n;B[aa])\n")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (sgf(TERRITORY), "only the sport rules"),
        (sgf("RU[paper]"), "only the sport rules"),
        (sgf(SPORT.replace("Pass=0", "Pass=1")), "no passes"),
        (sgf(moves=";B[aa];AW[bb]"), "no set-up dots after"),
    ],
)
def test_a_game_that_katago_would_misread_is_refused(text, words):
    with pytest.raises(RecordError, match=words):
        render(read(text), "katago")


@pytest.mark.parametrize(
    "rules", ["bbs", "notago", "Dots", '{"dots":true,"dotsCaptureEmptyBase":false,"suicide":true}']
)
def test_each_of_katagos_notations_is_read_as_sport(rules):
    record = read(sgf(f"RU[{rules}]"))

    assert (record.settings.rules.name, record.warnings) == ("sport", [])
