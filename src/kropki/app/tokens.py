"""Unguessable ids, and secrets of which a store holds only a digest."""

import hashlib
import re
import secrets

ID_PATTERN = "^[A-Za-z0-9_-]{22}$"
SECRET_PATTERN = "^[A-Za-z0-9_-]{32}$"
TOKEN_PREFIX = "kropki_"
"""Of a bot's token."""
_ID = re.compile(ID_PATTERN)


def new_id() -> str:
    return secrets.token_urlsafe(16)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def digest(secret: str) -> str:
    """A fast hash will do, as a secret has 192 random bits."""
    return hashlib.sha256(secret.encode()).hexdigest()
