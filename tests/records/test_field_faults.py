"""pydantic's errors, in our own words."""

from typing import Annotated, Literal

import pytest
from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from kropki import RecordError
from kropki.records.field_faults import first_fault
from kropki.records.messages import FileFault


def fault_of(kind, text):
    with pytest.raises(ValidationError) as raised:
        TypeAdapter(kind).validate_json(text)
    return first_fault(raised.value.errors())


def raising(error):
    def check(_):
        raise error

    return Annotated[int, AfterValidator(check)]


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        (int, '"x"', "a whole number is needed"),
        (float, '"x"', "a number is needed"),
        (str, "1", "a text is needed"),
        (bool, "7", "true or false is needed"),
        (list[int], "1", "a list is needed"),
        (tuple[int, int], "1", "a list is needed"),
        (tuple[int, int], "[1]", "[1]: this is missing"),
        (dict[str, list[int]], '{"a": [0, null]}', "a[1]: a whole number is needed"),
        (dict[str, int], "1", "an object is needed here"),
        (Literal["a", "b", "c"], '"d"', "one of these is needed: 'a', 'b', 'c'"),
        (Annotated[float, Field(allow_inf_nan=False)], "1e999", "a finite number is needed"),
        (Annotated[int, Field(gt=3)], "3", "this must be more than 3"),
        (Annotated[int, Field(lt=3)], "3", "this must be less than 3"),
        (Annotated[int, Field(ge=3)], "2", "this must be at least 3"),
        (Annotated[int, Field(le=3)], "4", "this must be at most 3"),
        (Annotated[list[int], Field(min_length=2)], "[]", "the length must be at least 2"),
        (Annotated[str, Field(min_length=2)], '""', "the length must be at least 2"),
        (Annotated[list[int], Field(max_length=1)], "[1, 2]", "the length must be at most 1"),
        (Annotated[str, Field(max_length=1)], '"ab"', "the length must be at most 1"),
        (Annotated[str, Field(pattern="^a$")], '"b"', "this text has the wrong form"),
        (Annotated[int, Field(multiple_of=2)], "1", "this value is not allowed"),
        (int, "{", "the JSON is broken"),
        (raising(ValueError("too odd")), "1", "too odd"),
    ],
)
def test_each_kind_of_error_has_its_sentence(kind, text, words):
    assert fault_of(kind, text) == words


def test_a_validators_own_message_keeps_its_code():
    assert fault_of(raising(RecordError(FileFault.FILE_EMPTY())), "1").code == "file_empty"
