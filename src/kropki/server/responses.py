"""Answers that are already text or bytes. FastAPI's encoder would be slow over a large one."""

from urllib.parse import quote

from fastapi import Response

MEDIA_TYPES = {
    "json": "application/json",
    "sgf": "application/x-go-sgf",
    "svg": "image/svg+xml",
    "png": "image/png",
}
DOWNLOAD_TYPES = MEDIA_TYPES | {"csv": "text/csv", "zip": "application/zip"}


def json_response(text: str) -> Response:
    return Response(text, media_type="application/json")


def file_response(content: bytes, kind: str, stem: str = "kropki") -> Response:
    # RFC 6266: the second name may hold any letters, and the first is for older programs.
    plain = "-".join(part for part in stem.split("-") if part.isascii())
    names = f"filename=\"{plain}.{kind}\"; filename*=UTF-8''{quote(stem)}.{kind}"
    headers = {"content-disposition": f"attachment; {names}"}
    return Response(content, media_type=DOWNLOAD_TYPES[kind], headers=headers)
