"""The page in other languages, and the server's messages in them."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_study import TRANSFER
from tests.test_words import PLURALS

TRANSLATE = """async (messages) => {
  const { translated } = await import("/web/lib/messages.js");
  return messages.map(translated);
}"""
IN_POLISH = {
    "move 6: 3-10 is off the sheet": "ruch 6: pole 3-10 leży poza planszą",
    "move 12 (W[cc] on line 1): there is already a dot on 3-3": (
        "ruch 12 (W[cc] w wierszu 1): na 3-3 stoi już kropka"
    ),
    "line 1: the sheet's width must be a whole number from 3 to 100, not 1": (
        "wiersz 1: szerokość planszy musi być liczbą całkowitą od 3 do 100, a nie 1"
    ),
    "a variation stops at an illegal move (B[aa] on line 2): there is already a dot on 1-1"
    " (2 more variations have faults)": (
        "wariant urywa się na niedozwolonym ruchu (B[aa] w wierszu 2): na 1-1 stoi już kropka"
        " (inne warianty z błędami: 2)"
    ),
    "line 3: a game may hold 100,000 moves at most": (
        "wiersz 3: limit ruchów w partii to 100\N{NO-BREAK SPACE}000"
    ),
    "the file's result is chess, but its moves give 1:0": (
        "wynik w pliku to chess, ale z ruchów wychodzi 1:0"
    ),
    "line 4: something $& new": "wiersz 4: something $& new",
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


def test_the_servers_messages_are_translated_part_by_part(visit):
    visitor = visit(locale="pl").go()
    assert visitor.page.evaluate(TRANSLATE, list(IN_POLISH)) == list(IN_POLISH.values())

    visitor.meets_refusals = True
    visitor.page.evaluate(TRANSFER, ["drop", "(;GM[40]SZ[9]RU[russian];B[cc];W[cc])"])
    expect(visitor.page.get_by_text("na 3-3 stoi już kropka").first).to_be_visible()


def test_the_catalogues_are_held_to_the_browsers_plural_categories(visit):
    page = visit().go().page
    categories = "(code) => new Intl.PluralRules(code).resolvedOptions().pluralCategories"
    assert {code: set(page.evaluate(categories, code)) for code in PLURALS} == PLURALS
