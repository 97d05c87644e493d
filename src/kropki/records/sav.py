"""PointsXT's `.sav` files: a header, then a fixed block for each dot."""

import struct

from kropki.records.errors import RecordError
from kropki.records.messages import FileFault, Place, Warn
from kropki.records.record import Line, Record, Source, Step
from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.settings import Settings

_SIGNATURE = 0x79
_HEADER = struct.Struct("<BH8x9s9s29x")
_DOT = struct.Struct("<BBxh8x")


def is_sav(data: bytes) -> bool:
    # The signature is also the letter y, but no text has the header's zero bytes.
    return data[:1] == bytes([_SIGNATURE]) and b"\0\0" in data[: _HEADER.size]


def read_sav(data: bytes, encoding: str | None) -> Record:
    if len(data) < _HEADER.size:
        raise RecordError(FileFault.SAV_HEADER_TRUNCATED())
    _, last, *names = _HEADER.unpack_from(data)
    # The header has the index of the last dot, which wraps round if there is none.
    dots = (last + 1) % 2**16
    blocks = data[_HEADER.size : _HEADER.size + dots * _DOT.size]
    if (whole := len(blocks) // _DOT.size) < dots:
        raise RecordError(FileFault.SAV_TRUNCATED(number=whole + 1, count=dots))
    written = list(_DOT.iter_unpack(blocks))
    steps = []
    for index, (x, y, side) in enumerate(written):
        source = Source(Place.BYTE, number=_HEADER.size + index * _DOT.size)
        steps.append(Step(Move(Point(x, y), player=int(side != written[0][2])), source=source))
    texts = (name.decode(encoding or "cp1251", "replace") for name in names)
    players = tuple(text.partition("\0")[0].strip() for text in texts)
    record = Record(Settings(39, 32, RULE_SETS["sport"], players), [Line(None, steps)])
    if extra := (len(data) - _HEADER.size) // _DOT.size - dots:
        record.warnings.append(Warn.EXTRA_DOTS(count=dots, extra=extra))
    elif rest := len(data[_HEADER.size + len(blocks) :].rstrip(b"\0\r\n\x1a ")):
        record.warnings.append(Warn.EXTRA_BYTES(count=rest))
    return record
