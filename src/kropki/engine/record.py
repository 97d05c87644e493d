"""Records: the plain blocks of memory that hold all the state of the compiled engine.

A subclass of `Record` is one declaration for two readers. mypy checks each use of a field against
it, and its annotations make the NumPy dtype that Numba compiles for. A field is an `int`, a
`float`, a `bool`, a NumPy scalar, another record, or an array such as `Annotated[Uint8s, 9, 4]`.
"""

from typing import Annotated, Any, ClassVar, Self, TypeAlias, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

CACHE_LINE = 64
"""Records start on one, as a vector that lies across two takes twice as long to read."""

Float32: TypeAlias = Annotated[float, np.float32]
Uint8s: TypeAlias = Annotated[NDArray[np.uint8], np.uint8]
Uint16s: TypeAlias = Annotated[NDArray[np.uint16], np.uint16]
Uint32s: TypeAlias = Annotated[NDArray[np.uint32], np.uint32]
Int32s: TypeAlias = Annotated[NDArray[np.int32], np.int32]
Int64s: TypeAlias = Annotated[NDArray[np.int64], np.int64]
Float32s: TypeAlias = Annotated[NDArray[np.float32], np.float32]
Float64s: TypeAlias = Annotated[NDArray[np.float64], np.float64]


class Record:
    """Calling a subclass gives a NumPy record of zeros, not an instance: it can have no methods."""

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        del hints["dtype"]
        fields, size = dict[str, Any](), 0
        for name, dtype in zip(hints, map(_dtype_of, hints.values()), strict=True):
            size += -size % (CACHE_LINE if dtype.names else dtype.alignment)
            fields[name], size = (dtype, size), size + dtype.itemsize
        # Like `np.record`, but several times as fast, and NumPy's methods hide no field.
        members = {"__slots__": (), **{name: _property_for(name) for name in hints}}
        layout = np.dtype(cast(Any, fields), align=True)
        cls.dtype = np.dtype((type(cls.__name__, (np.void,), members), layout))

    def __new__(cls) -> Self:
        # Pages of zeros cost no memory until they are written, so a record may be very large.
        memory = np.zeros(cls.dtype.itemsize + CACHE_LINE, np.uint8)
        aligned = memory[-memory.ctypes.data % CACHE_LINE :][: cls.dtype.itemsize]
        return cast(Self, aligned.view(cls.dtype)[0])


def _property_for(name: str) -> property:
    return property(lambda self: self[name], lambda self, value: self.__setitem__(name, value))


def _dtype_of(hint: Any) -> np.dtype[Any]:
    element, *shape = getattr(hint, "__metadata__", [np.int64 if hint is int else hint])
    return np.dtype((element, tuple(shape)))
