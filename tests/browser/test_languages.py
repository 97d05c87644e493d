"""The page in other languages, and the server's messages in them."""

import json

import pytest
from playwright.sync_api import expect

from kropki.records.errors import on_line
from kropki.records.messages import SgfFault, Warn
from kropki.rules.errors import BadSetting, Reason
from kropki.rules.messages import General
from tests.browser.hosts import needs_server
from tests.browser.test_study import TRANSFER
from tests.test_words import PLURALS

SAY = """async (messages) => {
  const { say } = await import("/web/lib/words.js");
  return messages.map(say);
}"""
IN_POLISH = {
    Reason.OFF_SHEET(point="3-10").at(
        General.MOVE(number=6)
    ): "ruch 6: pole 3-10 leży poza planszą",
    on_line(3, SgfFault.TOO_MANY_MOVES(limit=100_000)): (
        "wiersz 3: limit ruchów w partii to 100\N{NO-BREAK SPACE}000"
    ),
    BadSetting.RULES_FOR_TWO(rules="sport"): "zasady „Sportowe” są dla dwóch graczy",
    BadSetting.OPENING_FOR_TWO(opening="cross"): "początek „Krzyż” jest dla dwóch graczy",
    Warn.OTHER_RESULT(text="$& {scores}", scores="1:0"): (
        "wynik w pliku to $& {scores}, ale z ruchów wychodzi 1:0"
    ),
    General.PLAIN(text="the file is empty"): "the file is empty",
}


@pytest.mark.parametrize(
    ("wanted", "language"), [(["de", "cs-CZ", "pl"], "cs"), (["ru-RU"], "ru"), (["de"], "en")]
)
def test_the_first_of_the_browsers_languages_that_we_have_is_used(visit, wanted, language):
    visitor = visit()
    visitor.context.add_init_script(
        f"Object.defineProperty(navigator, 'languages', {{ value: {json.dumps(wanted)} }})"
    )
    expect(visitor.go().page.locator("html")).to_have_attribute("lang", language)


def test_a_chosen_language_is_remembered_until_the_browsers_is_chosen_again(visit):
    visitor = visit(locale="pl").go("settings")
    visitor.page.get_by_label("Język").select_option(label="Русский")
    visitor.sees("Настройки")
    visitor.page.reload()
    visitor.page.get_by_label("Язык").select_option(label="Как в браузере")
    visitor.sees("Ustawienia")


@needs_server
def test_the_servers_messages_are_translated_part_by_part(visit):
    visitor = visit(locale="pl").go()
    sent = [message.data() for message in IN_POLISH]
    assert visitor.page.evaluate(SAY, sent) == list(IN_POLISH.values())


def test_a_files_fault_and_its_warning_are_translated(visit):
    visitor = visit(locale="pl").go()
    visitor.meets_refusals = True
    visitor.page.evaluate(TRANSFER, ["drop", "(;GM[40]SZ[9]RU[russian];B[cc];W[cc])"])
    refused = "ruch 2 (W[cc] w wierszu 1): na 3-7 stoi już kropka"
    expect(visitor.page.get_by_text(refused).first).to_be_visible()

    visitor.page.evaluate(TRANSFER, ["drop", "(;GM[40]SZ[9]RU[russian];B[cc]oops)"])
    visitor.sees("wiersz 1: pominięto tekst, który nie jest zapisem SGF: oops")


def test_the_catalogues_are_held_to_the_browsers_plural_categories(visit):
    page = visit().go().page
    categories = "(code) => new Intl.PluralRules(code).resolvedOptions().pluralCategories"
    assert {code: set(page.evaluate(categories, code)) for code in PLURALS} == PLURALS
