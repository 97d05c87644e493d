"""Recovery codes and moderators' links. A code is easy to copy by hand, and has 96 random bits."""

import re
import textwrap

from kropki.app.tokens import digest


def code_from(secret: str) -> str:
    return "-".join(textwrap.wrap(digest(secret)[:24], 4))


def code_digest(typed: str) -> str:
    return digest(re.sub("[^0-9a-z]", "", typed.lower()))
