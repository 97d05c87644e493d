"""A pool's process: it runs the pickled calls that its server sends, and ends when that does."""

import os
import pickle
import signal
import struct
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO

HEADER = struct.Struct("!Q")

interrupted = threading.Event()
"""Set when the server no longer wants the running job's result, which it says by an empty frame."""
_replies: SimpleQueue[bytes] = SimpleQueue()
"""Each is a pair: True and a result, False and an exception, or None and the job's progress."""


def framed(data: bytes) -> bytes:
    return HEADER.pack(len(data)) + data


def report_progress(share: float) -> None:
    """Tell the server how far the running job is, from 0 to 1. Any thread may."""
    _replies.put(pickle.dumps((None, share)))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    requests, replies = _take_pipes()
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=(requests, jobs), daemon=True).start()
    threading.Thread(target=_send, args=(replies,), daemon=True).start()
    while True:
        function, args = pickle.loads(jobs.get())
        try:
            reply = True, function(*args)
        except Exception as error:
            error.add_note(traceback.format_exc())
            reply = False, error
        _replies.put(pickle.dumps(reply))


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move them out of libraries' way.

    A library may print. On Windows, some also hang as they load if standard input is being read.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def _send(replies: BinaryIO) -> None:
    # The pipe breaks when the server ends, and `_receive` then ends this process.
    with suppress(OSError):
        while True:
            replies.write(framed(_replies.get()))
            replies.flush()


def _receive(requests: BinaryIO, jobs: SimpleQueue[bytes]) -> None:
    while len(header := requests.read(HEADER.size)) == HEADER.size:
        if job := requests.read(*HEADER.unpack(header)):
            interrupted.clear()
            jobs.put(job)
        else:
            interrupted.set()
    os._exit(0)
