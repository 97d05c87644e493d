"""Every language has every word that the page and the server need, and no other."""

import json
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest

import kropki
from kropki.app.errors import Refusal
from kropki.app.fields import Format
from kropki.app.learning.overlays import Layer
from kropki.app.moderation.requests import Act
from kropki.app.tournaments.standings import TIE_BREAKS
from kropki.coach.puzzles.goal import Kind
from kropki.records.messages import FieldFault
from kropki.rules.errors import Reason
from kropki.rules.messages import MessageCode
from kropki.rules.move import Action
from kropki.rules.openings import SMALLEST_SHEETS
from kropki.rules.outcome import Ending
from kropki.rules.ruleset import RULE_SETS, Lines

PACKAGE = Path(kropki.__file__).parent
WEB = PACKAGE / "web"

# As `Intl.PluralRules` has them. A browser test compares.
PLURALS = {
    "en": {"one", "other"},
    "pl": {"one", "few", "many", "other"},
    "ru": {"one", "few", "many", "other"},
    "cs": {"one", "few", "many", "other"},
}
TRANSLATED = [language for language in PLURALS if language != "en"]


def read(name):
    def once_each(pairs):
        keys = [key for key, _ in pairs]
        assert [key for key in keys if keys.count(key) > 1] == []
        return dict(pairs)

    return json.loads((WEB / name).read_text(encoding="utf-8"), object_pairs_hook=once_each)


ENGLISH = read("words/en.json")


def slots(text):
    return set(re.findall(r"\{(\w+)(?::,)?\}", text))


def forms(entry):
    return list(entry.values()) if isinstance(entry, dict) else [entry]


@cache
def page_code():
    modules = (path for path in WEB.rglob("*.js") if path.parent.name != "vendor")
    return "\n".join(path.read_text(encoding="utf-8") for path in modules)


def first_arguments(code):
    """The source of the key in each call of `t`."""
    for call in re.finditer(r"\bt\(", code):
        end, depth = call.end(), 0
        while depth or code[end] not in ",)":
            depth += (code[end] in "([{") - (code[end] in ")]}")
            end += 1
        yield code[call.end() : end]


def written_keys(code, groups):
    """Keys that are passed to `t`, or that start like one of the groups of entries."""
    plain = " ".join(key for key in first_arguments(code) if not key.startswith("`"))
    dotted = re.findall(r'"((\w+)\.[\w.-]+)"', code)
    passed = re.findall(r'(?<!== )"([\w.-]+)"', plain)
    return {*passed, *(key for key, group in dotted if group in groups)}


def built_keys(code):
    """The keys that are put together, with a star for each changing part."""
    built = (key for key in first_arguments(code) if key.startswith("`"))
    return {re.sub(r"(\$\{.*?\})+", "*", key.strip("`")) for key in built}


@cache
def python_code():
    return {path: path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}


@cache
def message_codes():
    for path, code in python_code().items():
        if "(MessageCode):" in code:
            import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
    return [code for enum in MessageCode.__subclasses__() if enum is not Refusal for code in enum]


def all_english():
    """The page's entries, and those of the messages, whose English is in Python."""
    return ENGLISH | {f"message.{code.name.lower()}": code.value for code in message_codes()}


def families():
    """What the stars can be in each key that the page puts together."""
    lessons = {lesson["id"]: lesson["steps"] for lesson in read("learn/lessons.json")}
    illustrated = ["turns", "enclose", "cut", "inside", "edge", "sport", "territory"]
    # The page words some of the referee's reasons anew, for the player who has made the move.
    reasons = [reason.name.lower() for reason in Reason]
    refusals = [code.name.lower() for code in Refusal]
    refusals += [name for name in reasons if f"refusal.{name}" in ENGLISH]
    kinds = (kind.model_fields["action"].annotation for kind in get_args(get_args(Act)[0]))
    acts = {act for kind in kinds for act in get_args(kind)} - {"close-report"}
    menus = {
        "lines": get_args(Lines),
        "opening": SMALLEST_SHEETS,
        "seat": ["here", "computer", "invited"],
        "theme": ["auto", "light", "dark"],
        "clock": ["none", "fischer", "delay", "seconds", "days"],
    }
    listed = {
        "*.*": [(menu, choice) for menu, choices in menus.items() for choice in choices],
        "act.*": [*acts, "close-report", "grant", "revoke"],
        "act.*.about": acts,
        "aim.*": ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
        "app.storage.*": ["denied", "full", "newer"],
        "club.* club.*.none": ["open", "live", "ratings"],
        "colour.*": range(len(read("pens.json")["pens"])),
        "edit.tool.*": ["move", "circle", "square", "triangle", "cross", "label", "arrow", "erase"],
        "ending.*": [*get_args(Ending), "claim", "abandoned", "no-show"],
        "goal.* unit.*": {"pools", *(rules.scoring for rules in RULE_SETS.values())},
        "home.* home.*.about": ["computer", "here", "invite", "learn", "open"],
        "inbox.*": ["challenge", "round", "move"],
        "learn.* learn.*.text": [*illustrated, "end", "controls"],
        "learn.*.picture": illustrated,
        "lesson.* lesson.*.about lesson.*.end": lessons,
        "lesson.*.*": [(name, n + 1) for name in lessons for n in range(len(lessons[name]))],
        "level.*": range(1, 9),
        "move.*": [*get_args(Action), "claim"],
        "offer.*": ["finish", "finish.own", "takeback", "takeback.own"],
        "offer.*.declined": ["finish", "takeback", "rematch", "challenge"],
        "opening.*": SMALLEST_SHEETS,
        "options.clock.*": ["minutes", "increment", "delay", "seconds", "days"],
        "options.rules.* options.rules.*.about rules.*": RULE_SETS,
        "overlay.*": set(get_args(Layer)) - {"why"},
        "player.out.*": ["resign", "timeout", "claim"],
        "point.*": ["free", "inside", "dot", "captive"],
        "puzzle.goal.*": get_args(Kind),
        "refusal.*": [*refusals, *re.findall(r'code: "(\w+)"', page_code())],
        "review.*": ["leaves", "misses", "trapped", "grounds"],
        "save.* save.*.about": [*get_args(Format), "diagram"],
        "tournament.system.* tournament.system.*.about": TIE_BREAKS,
        "tournament.tie.* tournament.tie.*.short": TIE_BREAKS["swiss"],
        "why.*": ["escapes", "edge", "undrawn", "house", "captured", "territory"],
    }
    return {
        family: {family.replace("*", "%s") % member for member in members}
        for names, members in listed.items()
        for family in names.split()
    }


def test_the_page_offers_each_language_that_has_catalogues():
    (offered,) = re.findall(r"LANGUAGES = \{(.*?)\}", page_code(), re.DOTALL)
    assert set(re.findall(r"(\w+):", offered)) == set(PLURALS)
    assert {path.stem for path in WEB.glob("words/*.json")} == set(PLURALS)


def test_each_family_of_keys_is_listed_here():
    assert built_keys(page_code()) == {*families(), "message.*"}


def test_english_has_the_entries_that_the_page_uses_and_no_others():
    groups = {key.split(".")[0] for key in ENGLISH}
    used = written_keys(page_code(), groups).union(*families().values())
    assert used == {key.removeprefix("standalone.") for key in ENGLISH}


def test_the_web_app_has_a_twin_for_each_entry_that_it_shows_and_that_names_the_server():
    only_from_a_server = {"foreign_host", "no_identity", "too_much_work", "damaged_database"}
    shown = {key: ENGLISH.get(f"standalone.{key}", entry) for key, entry in ENGLISH.items()}

    naming = {key for key, entry in shown.items() if "server" in str(entry)}

    assert naming == {f"refusal.{code}" for code in only_from_a_server}


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_each_english_key_and_message_and_no_others(language):
    assert set(read(f"words/{language}.json")) == set(all_english())


@pytest.mark.parametrize("language", PLURALS)
def test_each_entry_has_its_placeholders_and_every_plural(language):
    catalogue, originals = read(f"words/{language}.json"), all_english()
    for key in catalogue.keys() & originals.keys():
        entry, english = catalogue[key], originals[key]
        counted = isinstance(entry, dict)
        # A message has one form in English, but a translation may have several.
        may_count = key.startswith("message.") and "count" in slots(english)
        assert may_count or isinstance(english, dict) == counted, key
        assert not counted or set(entry) == PLURALS[language], key
        wanted = set().union(*map(slots, forms(english)))
        assert set().union(*map(slots, forms(entry))) == wanted, key
        for form in forms(entry):
            assert form.strip(), key
            # One form may do without its number: "has a gap".
            assert wanted - slots(form) <= {"count"}, key


def test_no_two_messages_share_a_code_or_a_sentence():
    codes = message_codes()

    assert len({code.name for code in codes}) == len({code.value for code in codes}) == len(codes)


def test_each_message_is_used():
    used = set(re.findall(r"\b[A-Z]\w+\.[A-Z_]+\b", "\n".join(python_code().values())))
    # These are looked up by pydantic's names for them.
    used.update(map(str, FieldFault))

    assert [code for code in (*message_codes(), *Refusal) if str(code) not in used] == []
