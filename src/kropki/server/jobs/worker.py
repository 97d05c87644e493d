"""A pool's process: it runs the pickled calls that its server sends, and ends when that does."""

import os
import pickle
import signal
import struct
import sys
import threading
import traceback
from queue import SimpleQueue

HEADER = struct.Struct("!Q")

interrupted = threading.Event()
"""Set when the server no longer wants the running job's result, which it says by an empty frame."""


def framed(data: bytes) -> bytes:
    return HEADER.pack(len(data)) + data


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=(jobs,), daemon=True).start()
    while True:
        function, args = pickle.loads(jobs.get())
        try:
            reply = True, function(*args)
        except Exception as error:
            error.add_note(traceback.format_exc())
            reply = False, error
        replies.write(framed(pickle.dumps(reply)))
        replies.flush()


def _receive(jobs: SimpleQueue[bytes]) -> None:
    while len(header := sys.stdin.buffer.read(HEADER.size)) == HEADER.size:
        if job := sys.stdin.buffer.read(*HEADER.unpack(header)):
            interrupted.clear()
            jobs.put(job)
        else:
            interrupted.set()
    os._exit(0)
