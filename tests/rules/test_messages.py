"""A message is English text for the library, and a code with values for the page."""

import json
import pickle

import pytest

from kropki import Game, RecordError
from kropki.rules.errors import Reason
from kropki.rules.messages import General

OFF_SHEET = {"code": "off_sheet", "values": {"point": "6-5"}, "text": "6-5 is off the sheet"}


def error_of(attempt):
    """The error as it comes back from a worker process."""
    with pytest.raises(ValueError, match="off the sheet") as raised:
        attempt()
    return pickle.loads(pickle.dumps(raised.value))


def test_an_illegal_move_is_a_place_and_a_cause():
    error = error_of(lambda: Game(5, 5).play(5, 0))

    assert error.message.data() == {
        "code": "at",
        "values": {
            "place": {"code": "move", "values": {"number": 1}, "text": "move 1"},
            "cause": OFF_SHEET,
        },
        "text": "move 1: 6-5 is off the sheet",
    }


def test_a_settings_error_keeps_its_code_and_reads_as_english():
    error = error_of(lambda: Game(5, 5, setup=[(0, (5, 0))]))

    assert (error.message.code, error.message.data()["values"]) == (
        "start_dots",
        {"cause": OFF_SHEET},
    )
    assert str(error) == error.args[0] == "start dots: 6-5 is off the sheet"
    assert json.dumps(error.message) == json.dumps(str(error))


def test_an_error_may_have_any_text():
    error = RecordError("any {text}")

    assert (str(error), error.message.code) == ("any {text}", "plain")
    assert error.message.values == {"text": "any {text}"}


def test_a_message_keeps_only_the_values_that_its_sentence_shows():
    assert Reason.GAME_OVER(point="1-1").values == {}


def test_a_lone_surrogate_is_escaped_so_that_the_message_can_be_sent():
    sent = General.PLAIN(text="\ud800").data()

    assert sent["text"] == sent["values"]["text"] == "\\ud800"
