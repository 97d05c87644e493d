"""Records in and out of files. Reading goes by a file's content, and writing by its extension."""

import gzip
import io
import os
import re
import secrets
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kropki.records.decoding import check_encoding, decode
from kropki.records.errors import RecordError
from kropki.records.messages import FileFault, Warn
from kropki.records.native import read_json, write_json
from kropki.records.pictures.diagram import Diagram
from kropki.records.pictures.painter import draw
from kropki.records.pictures.picture import Picture
from kropki.records.record import Address, Record
from kropki.records.replay import position, warn_of_illegal_variations
from kropki.records.sav import is_sav, read_sav
from kropki.records.sgf.game_info import gather_in_root
from kropki.records.sgf.reader import read_game
from kropki.records.sgf.syntax import parse_games
from kropki.records.sgf.values import read_name
from kropki.records.sgf.warnings import unplayed_options
from kropki.records.sgf.writer import write_sgf, write_sgf_for_katago

MAX_FILE_MB = 20
MAX_FILE_BYTES = MAX_FILE_MB * 2**20
PICTURES = ("svg", "png")
FORMATS = ("json", "sgf", *PICTURES)
_WRITERS = {"json": write_json, "sgf": write_sgf, "katago": write_sgf_for_katago}
FilePath = str | os.PathLike[str]


class Entry(NamedTuple):
    """One game of a file, not yet replayed, so that a broken one does not hide the others."""

    parse: Callable[[], Record]
    names: tuple[str, ...] = ()
    date: str = ""
    result: str = ""
    onward: "Callable[[], Iterator[Entry]] | None" = None
    """Reads a collection again, from this game on."""

    def read(self) -> Record:
        record = self.parse()
        warn_of_illegal_variations(record)
        if any("\ufffd" in name for name in record.settings.names):
            record.warnings.append(Warn.UNREADABLE_NAME())
        return record


def read_records(data: bytes, encoding: str | None = None) -> Iterator[Entry]:
    """The games in a file's bytes. There is at least one."""
    if len(data) > MAX_FILE_BYTES:
        raise RecordError(FileFault.FILE_TOO_LARGE(limit=MAX_FILE_MB))
    if encoding is not None:
        check_encoding(encoding)
    data = unpacked(data)
    if is_sav(data):
        yield Entry(lambda: _replayed(read_sav(data, encoding)))
        return
    text = _without_fence(decode(data, encoding))
    opening = text.lstrip()[:1]
    if opening == "{":
        yield Entry(lambda: _replayed(read_json(text)))
        return
    found = False
    for entry in _sgf_entries(text):
        found = True
        yield entry
    if not found:
        raise RecordError(FileFault.NOT_A_RECORD() if opening else FileFault.FILE_EMPTY())


def _sgf_entries(text: str, start: int = 0, line: int = 1) -> Iterator[Entry]:
    for tree in parse_games(text, start, line):
        gather_in_root(tree)
        root = tree.root
        names = tuple(read_name(root.first(name)) for name in ("PB", "PW"))
        onward = partial(_sgf_entries, text, tree.start, root.line)
        yield Entry(partial(read_game, tree), names, root.first("DT"), root.first("RE"), onward)


def unpacked(data: bytes) -> bytes:
    if data.startswith(b"PK\3\4"):
        raise RecordError(FileFault.ZIP_ARCHIVE())
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
    except EOFError:
        raise RecordError(FileFault.GZIP_TRUNCATED()) from None
    except (gzip.BadGzipFile, zlib.error):
        raise RecordError(FileFault.GZIP_DAMAGED()) from None
    if len(data) > MAX_FILE_BYTES:
        raise RecordError(FileFault.UNPACKED_TOO_LARGE(limit=MAX_FILE_MB))
    return data


def _without_fence(text: str) -> str:
    """A record copied from a chat may come between Markdown's backticks."""
    if fence := re.match(r"(\s*+)```\w*+", text):
        return fence[1] + text[fence.end() :].rstrip().removesuffix("```")
    return text


def choose_game(entries: Iterator[Entry], game: int, first: int = 1) -> Record:
    """Game number `game`, from 1, of entries that start at number `first`."""
    if type(game) is not int or game < 1:
        raise RecordError(f"games are numbered from 1, so there is no game {game!r:.20}")
    count = 0
    for count, entry in enumerate(entries, first):
        if count == game:
            return entry.read()
    raise RecordError(FileFault.NOT_IN_COLLECTION(number=game, count=count))


def _replayed(record: Record) -> Record:
    """Check the main line, which the SGF reader does by itself and the other readers do not."""
    record.warnings += unplayed_options("".join(record.sgf.get("RU", ())), position(record))
    return record


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Turn whatever goes wrong with a file into a RecordError that starts with its name."""
    try:
        yield
    except RecordError as error:
        raise RecordError(error.message.at(os.fspath(path))) from None
    except OSError as error:
        raise RecordError(f"{os.fspath(path)}: {error.strerror or error}") from error


def read_bytes(path: FilePath) -> bytes:
    """Stop just past the limit, however large or endless the file is."""
    with Path(path).open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def read_record(path: FilePath, game: int = 1, encoding: str | None = None) -> Record:
    with naming(path):
        return choose_game(read_records(read_bytes(path), encoding), game)


def render(
    record: Record,
    kind: str,
    at: Address | None = None,
    *,
    numbers: bool = False,
    diagram: Diagram | None = None,
) -> bytes:
    """One of FORMATS, or "katago". A picture shows the position `at`, by default the last."""
    if kind in PICTURES:
        return draw(Picture(record, at or record.end, numbers=numbers, diagram=diagram), kind)
    data = _WRITERS[kind](record).encode()
    if len(data) > MAX_FILE_BYTES:
        raise RecordError(FileFault.OUTPUT_TOO_LARGE(limit=MAX_FILE_MB))
    return data


def format_of(path: FilePath) -> str:
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise RecordError("the name must end in .json, .sgf, .svg or .png")
    return kind


def write_record(record: Record, path: FilePath) -> None:
    with naming(path):
        write_whole(path, render(record, format_of(path)))


def write_whole(path: FilePath, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".kropki-{secrets.token_hex(8)}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            temporary.chmod(target.stat().st_mode)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
