"""The window's words. It shows before any browser does, so it follows the system's language."""

import ctypes
import json
import locale
import os
import sys
from pathlib import Path

CATALOGUES: dict[str, dict[str, str]] = json.loads(
    Path(__file__).with_name("words.json").read_text(encoding="utf-8")
)


def system_language() -> str:
    """Such as "pl_PL.UTF-8", or several with colons between them, the preferred one first."""
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    return next(filter(None, map(os.environ.get, names)), "")


def words_in(languages: str) -> dict[str, str]:
    codes = (name.split(".")[0].split("_")[0] for name in languages.split(":"))
    return CATALOGUES[next((code for code in codes if code in CATALOGUES), "en")]
