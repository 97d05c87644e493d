"""What version 1 of the web app stored in Chromium opens, whole. The fixture must never change."""

import json

import pytest

from tests.helpers import ROOT
from tests.standalone.tabs import Database, Tab

pytestmark = pytest.mark.usefixtures("portal")

STORED = json.loads((ROOT / "tests/fixtures/browser-storage-1.json").read_bytes())
FINISHED, TIMED, WITH_COMPUTER = (
    "hReHLm1uPvJ-jXBPZQnPFg",
    "aGBMkj-iRrAkd4NM-27L4Q",
    "cL1JNf_VS1w7Y4hHcLxavg",
)


async def test_its_games_are_listed_and_can_be_played_on():
    tab = Tab(Database(STORED))
    await tab.services.clock.beat()
    assert [game["id"] for game in await tab.ask("/page/games")] == [WITH_COMPUTER, TIMED, FINISHED]
    finished = await tab.ask(f"/api/games/{FINISHED}")
    players = [(player["name"], player["captured"]) for player in finished["players"]]
    assert (players, finished["winners"]) == ([("Žofie", 1), ("Миша", 0)], [0])
    assert await tab.dots(WITH_COMPUTER) == [(4, 4), (4, 3)]
    assert await tab.move(TIMED, 2, 3, 3)
    assert (await tab.ask(f"/api/games/{TIMED}"))["time_left"][1] > 500


async def test_its_progress_and_review_are_there():
    tab = Tab(Database(STORED))
    lesson, mistake = await tab.ask("/page/progress")
    assert (lesson["name"], lesson["solved"]) == ("lesson:first", True)
    assert (mistake["about"]["move"], mistake["about"]["best"]) == ([6, 6], [3, 4])
    report = await tab.ask(f"/page/reviews/{mistake['name'].split(':')[1]}", {"seats": []})
    assert (report["done"], len(report["curve"])) == (True, 7)
