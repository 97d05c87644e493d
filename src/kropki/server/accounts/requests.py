"""What callers send about an account."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from kropki.app.errors import BadRequest
from kropki.app.fields import Body, Name
from kropki.rules.messages import MessageError
from kropki.server.people.names import name_keys

MAX_MEMBER_NAME = 30
MIN_PASSWORD, MAX_PASSWORD = 8, 256


def member_name(written: str) -> str:
    name = " ".join(unicodedata.normalize("NFKC", written).split())
    allowed = all(unicodedata.category(char)[0] in "LNM" or char in " -_.'’" for char in name)
    if not (allowed and name_keys(name).folded and len(name) <= MAX_MEMBER_NAME):
        raise MessageError(BadRequest.MEMBER_NAME(limit=MAX_MEMBER_NAME))
    return name


MemberName = Annotated[Name, AfterValidator(member_name)]
Password = Annotated[str, Field(max_length=MAX_PASSWORD, repr=False)]
NewPassword = Annotated[Password, Field(min_length=MIN_PASSWORD)]


class SignUp(Body):
    name: MemberName
    password: NewPassword


class SignIn(Body):
    name: Name
    password: Password


class Proof(Body):
    password: Password


class PasswordChange(Proof):
    new_password: NewPassword


class Code(Body):
    code: Annotated[str, Field(max_length=100, repr=False)]
    """A recovery code, or that of a moderator's link."""


class Recovery(Code):
    password: NewPassword
