"""The types of the values that requests of every feature hold, with their checks."""

import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt

from kropki.app.errors import BadRequest
from kropki.app.limits import MAX_CIRCUITS, MAX_NAME
from kropki.rules.messages import MessageError


def plain_text(text: str) -> str:
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise MessageError(BadRequest.CONTROL_CHARACTERS())
    return text


def _trimmed(name: str) -> str:
    """A name of which nothing can be seen is no name."""
    visible = any(unicodedata.category(char)[0] in "LNPS" for char in name)
    return name.strip() if visible else ""


Json = dict[str, Any]
Format = Literal["json", "sgf", "svg", "png"]
Name = Annotated[
    str, Field(max_length=MAX_NAME), AfterValidator(plain_text), AfterValidator(_trimmed)
]
SeatNumber = Annotated[int, Field(ge=0, le=7)]
Pair = Annotated[tuple[StrictInt, StrictInt], Field(strict=False)]
# Only the first fault is reported, and gathering thousands would hold up the server.
_Circuit = Annotated[list[Pair], Field(fail_fast=True)]
Circuits = Annotated[list[_Circuit], Field(max_length=MAX_CIRCUITS, fail_fast=True)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)
