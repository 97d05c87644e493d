"""Zips: the records in one, within limits, and a collection as one."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from kropki.app.errors import BadImport
from kropki.app.limits import MAX_ZIP_ENTRIES
from kropki.records.decoding import decode
from kropki.records.errors import RecordError
from kropki.records.files import MAX_FILE_BYTES, MAX_FILE_MB
from kropki.records.messages import FileFault

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_ENTRY_SIGNATURE = b"PK\1\2"
# Python cannot limit how much the other methods unpack at a time.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)
_SYSTEM_FILE = re.compile(r"(?i)(^|/)(\.[^./]|__MACOSX/|thumbs\.db$|desktop\.ini$)")


def is_zip(data: bytes) -> bool:
    """The second signature is that of a zip with no entries."""
    return data.startswith((b"PK\3\4", b"PK\5\6"))


def is_system_file(path: str) -> bool:
    """Windows and macOS put these in folders and zips, and hide them from people."""
    return bool(_SYSTEM_FILE.search(path))


class Zip:
    """Raises RecordError, before it unpacks anything, if the whole zip cannot be used."""

    def __init__(self, data: bytes) -> None:
        # Counting is far quicker than reading a list of a million entries.
        if data.count(_ENTRY_SIGNATURE) > MAX_ZIP_ENTRIES:
            raise RecordError(BadImport.ZIP_TOO_MANY(limit=MAX_ZIP_ENTRIES))
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE:
            raise RecordError(BadImport.ZIP_DAMAGED()) from None
        self.entries = [
            (name, entry)
            for name, entry in _named(self._archive.infolist())
            if not (name.endswith("/") or is_system_file(name))
        ]
        if not self.entries:
            raise RecordError(BadImport.ZIP_EMPTY())
        if all(entry.flag_bits & _ENCRYPTED for _, entry in self.entries):
            raise RecordError(BadImport.ZIP_PASSWORD())
        sizes = (entry.file_size for _, entry in self.entries)
        self.size = sum(size for size in sizes if size <= MAX_FILE_BYTES)
        """Of all that `read` would unpack."""

    def read(self, entry: zipfile.ZipInfo) -> bytes:
        if entry.flag_bits & _ENCRYPTED:
            raise RecordError(BadImport.ZIP_PASSWORD())
        if entry.compress_type not in _METHODS:
            raise RecordError(BadImport.ZIP_METHOD())
        if entry.file_size > MAX_FILE_BYTES:
            raise RecordError(FileFault.UNPACKED_TOO_LARGE(limit=MAX_FILE_MB))
        try:
            with self._archive.open(entry) as file:
                # With a length, it stops there even if the entry has lied about its size.
                data = file.read(entry.file_size + 1)
        except _DAMAGE:
            raise RecordError(BadImport.ZIP_DAMAGED()) from None
        if is_zip(data):
            raise RecordError(BadImport.ZIP_NESTED())
        return data


def _named(entries: list[zipfile.ZipInfo]) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    """Windows writes names in its language's DOS code page, and macOS in UTF-8 with no flag."""
    old = [e.filename for e in entries if not (e.flag_bits & _UTF8_NAME or e.filename.isascii())]
    # Python has read them as code page 437. Together they give the detector more to go on.
    written = "\n".join(" ".join(name.splitlines()) for name in old).encode("cp437", "replace")
    decoded = dict(zip(old, decode(written).split("\n"), strict=False)) if old else {}
    for entry in entries:
        name = decoded.get(entry.filename, entry.filename)
        yield unicodedata.normalize("NFC", name.replace("\\", "/")), entry


def write_zip(files: Iterable[tuple[str, bytes]]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files:
            archive.writestr(name, data)
    return content.getvalue()
