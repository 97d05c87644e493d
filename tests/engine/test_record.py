"""One declaration gives a record its type and its layout."""

from typing import Annotated

import numpy as np
import pytest

from kropki.engine.record import CACHE_LINE, Float32, Record, Uint8s, Uint16s


class Inner(Record):
    flags: Annotated[Uint8s, 1]


class Outer(Record):
    first: Inner
    second: Inner
    count: int
    rate: Float32
    table: Annotated[Uint16s, 2, 3]


def test_a_record_has_the_declared_fields_and_starts_as_zeros():
    record = Outer()

    assert (type(record.count), type(record.rate)) == (np.int64, np.float32)
    assert (record.table.dtype, record.table.tolist()) == (np.uint16, [[0, 0, 0], [0, 0, 0]])
    with pytest.raises(AttributeError):
        record.cuont = 1


def test_a_nested_record_is_a_view_that_starts_on_a_cache_line():
    for record in [Outer() for _ in range(8)]:
        record.second.flags[0] = 1

        assert (record.first.flags[0], record.second.flags[0]) == (0, 1)
        assert record.second.flags.ctypes.data % CACHE_LINE == 0
