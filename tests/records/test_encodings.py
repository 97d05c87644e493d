"""Names as Polish, Czech and Russian players' computers write them. All are made up."""

from string import ascii_lowercase

import pytest

from kropki import RecordError
from tests.records.helpers import SPORT, read, sgf

POLISH = ("Łucja Kleksińska", "Błażej Ślączka")
CZECH = ("Jiří Tečka", "Šárka Křížová")
RUSSIAN = ("Фёкла Кляксина", "Яков")
CENTRAL = ("cp1250", "iso-8859-2", "cp852", "mac-latin2")
CYRILLIC = ("cp1251", "koi8-r", "cp866", "iso-8859-5", "mac-cyrillic")
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def named(names, encoding, header=""):
    return ("\r\n" + sgf(f"{SPORT}{header}PB[{names[0]}]PW[{names[1]}]")).encode(encoding)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *((names, encoding) for names in (POLISH, CZECH) for encoding in CENTRAL),
        *((RUSSIAN, encoding) for encoding in CYRILLIC + UNICODE),
    ],
)
def test_an_undeclared_encoding_is_recognised(names, encoding):
    assert read(named(names, encoding)).settings.names == names


@pytest.mark.parametrize(
    ("names", "encoding", "declared"),
    [
        (("Søren", "Åse"), "latin-1", "ISO-8859-1"),
        (("Åse", "José"), "latin-1", "ISO-8859-1"),
        (("Aleš Král", "Bo"), "iso-8859-2", "ISO-8859-2"),
        (("Staś", "Bo"), "cp1250", "windows-1250"),
        (("Σοφία", "Νίκος"), "cp1253", "windows-1253"),
        (RUSSIAN, "cp1251", "ISO-8859-1"),
        (RUSSIAN, "koi8-r", "windows-1251"),
        (POLISH, "cp1250", "ISO-8859-1"),
        (RUSSIAN, "cp1251", "UTF-8"),
        (RUSSIAN, "cp1251", "no-such-page"),
        (RUSSIAN, "utf-8", "windows-1251"),
        (POLISH, "utf-8", "ISO-8859-1"),
        (POLISH, "utf-8-sig", "cp1250"),
        (POLISH, "utf-8", "rot13"),
    ],
)
def test_a_declaration_is_followed_unless_the_bytes_speak_against_it(names, encoding, declared):
    assert read(named(names, encoding, f"CA[{declared}]")).settings.names == names


def test_a_name_cut_in_mid_letter_does_not_spoil_the_other():
    data = named(RUSSIAN, "utf-8").replace("в]".encode(), b"\xd0]")

    record = read(data)

    assert record.settings.names == (RUSSIAN[0], "Яко\ufffd")
    assert record.warnings == ["a player's name has letters that cannot be read"]


@pytest.mark.parametrize(
    ("names", "encoding"), [(RUSSIAN, "cp1251"), (("Søren Blækhus", "Íñigo Peñalápiz"), "latin-1")]
)
def test_the_moves_of_a_long_game_do_not_drown_its_names(names, encoding):
    moves = "".join(f";B[{x}{y}]BL[12.5]" for x in ascii_lowercase for y in ascii_lowercase[:20])
    text = f"(;GM[40]SZ[30]{SPORT}PB[{names[0]}]PW[{names[1]}]{moves})"

    assert read(text.encode(encoding)).settings.names == names


def test_the_users_word_overrides_the_guess():
    names = ("Σοφία", "Νίκος")

    assert read(named(names, "cp1253", "CA[cp1251]"), "cp1253").settings.names == names


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("klingon", "unknown encoding"), ("base64", "unknown encoding"), ("utf-8", r"byte \d+: ")],
)
def test_a_wrong_encoding_is_refused(encoding, words):
    with pytest.raises(RecordError, match=words):
        read(named(RUSSIAN, "cp1251"), encoding)
