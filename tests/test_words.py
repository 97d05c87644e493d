"""Every language has every word that the page and the server need, and no other."""

import json
import re
from typing import get_args

import pytest

from kropki.app.errors import REFUSALS
from kropki.app.fields import Format
from kropki.app.learning.overlays import Layer
from kropki.coach.puzzles.goal import Kind
from kropki.rules.errors import Reason
from kropki.rules.move import Action
from kropki.rules.openings import SMALLEST_SHEETS
from kropki.rules.outcome import Ending
from kropki.rules.ruleset import RULE_SETS, Lines
from tests import phrases
from tests.phrases import WEB, wording

# As `Intl.PluralRules` has them. A browser test compares.
PLURALS = {
    "en": {"one", "other"},
    "pl": {"one", "few", "many", "other"},
    "ru": {"one", "few", "many", "other"},
    "cs": {"one", "few", "many", "other"},
}
TRANSLATED = [language for language in PLURALS if language != "en"]
# Phrases in the server's code that never reach the page.
NOT_SHOWN = {
    "Computer, level {}",
    "the name must end in .json, .sgf, .svg or .png",
    "there is no move {}: the game has {} moves",
    "unknown action {}",
}


def read(name):
    def once_each(pairs):
        keys = [key for key, _ in pairs]
        assert [key for key in keys if keys.count(key) > 1] == []
        return dict(pairs)

    return json.loads((WEB / name).read_text(encoding="utf-8"), object_pairs_hook=once_each)


ENGLISH = read("words/en.json")


def slots(text):
    return set(re.findall(r"\{(\w+)\}", text))


def forms(entry):
    return list(entry.values()) if isinstance(entry, dict) else [entry]


def families():
    """What the stars can be in each key that the page puts together."""
    lessons = {lesson["id"]: lesson["steps"] for lesson in read("learn/lessons.json")}
    illustrated = ["turns", "enclose", "cut", "inside", "edge", "sport", "territory"]
    refusals = [*REFUSALS, *(reason.name.lower() for reason in Reason)]
    menus = {
        "lines": get_args(Lines),
        "opening": SMALLEST_SHEETS,
        "seat": ["here", "computer", "invited"],
        "clock": ["none", "fischer", "seconds", "days"],
    }
    listed = {
        "*.*": [(menu, choice) for menu, choices in menus.items() for choice in choices],
        "aim.*": ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
        "club.* club.*.none": ["open", "live", "ratings"],
        "colour.*": range(len(read("pens.json")["pens"])),
        "ending.*": [*get_args(Ending), "claim", "abandoned"],
        "goal.* unit.*": {rules.scoring for rules in RULE_SETS.values()},
        "home.* home.*.about": ["computer", "here", "invite", "learn", "open"],
        "learn.* learn.*.text": [*illustrated, "end", "controls"],
        "learn.*.picture": illustrated,
        "lesson.* lesson.*.about lesson.*.end": lessons,
        "lesson.*.*": [(name, n + 1) for name in lessons for n in range(len(lessons[name]))],
        "level.*": range(1, 9),
        "move.*": [*get_args(Action), "claim"],
        "nav.*": ["new", "games", "lobby", "learn", "settings"],
        "offer.*": ["finish", "finish.own", "takeback", "takeback.own"],
        "offer.*.declined": ["finish", "takeback"],
        "options.clock.*": ["minutes", "increment", "seconds", "days"],
        "options.rules.* options.rules.*.about rules.*": RULE_SETS,
        "overlay.*": set(get_args(Layer)) - {"why"},
        "player.out.*": ["resign", "timeout", "claim"],
        "point.*": ["free", "inside", "dot", "captive"],
        "puzzle.goal.*": get_args(Kind),
        "refusal.*": [*refusals, *re.findall(r'code: "(\w+)"', phrases.page_code())],
        "review.*": ["leaves", "misses", "trapped"],
        "save.* save.*.about": get_args(Format),
        "why.*": ["escapes", "edge", "undrawn", "house", "captured", "territory"],
    }
    return {
        family: {family.replace("*", "%s") % member for member in members}
        for names, members in listed.items()
        for family in names.split()
    }


def test_the_page_offers_each_language_that_has_catalogues():
    (offered,) = re.findall(r"LANGUAGES = \{(.*?)\}", phrases.page_code(), re.DOTALL)
    assert set(re.findall(r"(\w+):", offered)) == set(PLURALS)
    assert {path.stem for path in WEB.glob("words/*.json")} == set(PLURALS)
    assert {path.stem for path in WEB.glob("words/server/*.json")} == set(TRANSLATED)


def test_each_family_of_keys_is_listed_here():
    assert phrases.built_keys(phrases.page_code()) == set(families())


def test_english_has_the_entries_that_the_page_uses_and_no_others():
    groups = {key.split(".")[0] for key in ENGLISH}
    used = phrases.written_keys(phrases.page_code(), groups).union(*families().values())
    assert used == set(ENGLISH)


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_the_english_keys(language):
    assert set(read(f"words/{language}.json")) == set(ENGLISH)


@pytest.mark.parametrize("language", PLURALS)
def test_each_entry_has_its_placeholders_and_every_plural(language):
    catalogue = read(f"words/{language}.json")
    for key in catalogue.keys() & ENGLISH.keys():
        entry, english = catalogue[key], ENGLISH[key]
        counted = isinstance(english, dict)
        assert isinstance(entry, dict) == counted, key
        assert not counted or set(entry) == PLURALS[language], key
        wanted = set().union(*map(slots, forms(english)))
        assert set().union(*map(slots, forms(entry))) == wanted, key
        for form in forms(entry):
            assert form.strip(), key
            # One form may do without its number: "has a gap".
            assert wanted - slots(form) <= {"count"}, key


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_message_of_the_server_is_translated(language):
    known = set(map(wording, read(f"words/server/{language}.json")))
    shown = phrases.server_phrases() - NOT_SHOWN
    assert sorted(phrase for phrase in shown if wording(phrase) not in known) == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_translated_message_is_still_sent_and_keeps_its_slots(language):
    catalogue = read(f"words/server/{language}.json")
    assert set(catalogue) == set(read(f"words/server/{TRANSLATED[0]}.json"))
    sent = set(map(wording, phrases.server_strings()))
    assert [template for template in catalogue if wording(template) not in sent] == []
    for template, words in catalogue.items():
        names = re.findall(r"\{(.*?)\}", template)
        assert all(re.fullmatch(r"(number|point|text|message)\d?", name) for name in names), names
        assert sorted(slots(words)) == sorted(names), template


def test_no_phrase_is_excused_in_vain():
    assert phrases.server_phrases() >= NOT_SHOWN
