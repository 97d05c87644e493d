"""One start of the program. It runs in a thread, so that the window never waits for it."""

import logging
import os
import sys
import webbrowser
from logging.handlers import RotatingFileHandler
from pathlib import Path
from threading import Event, Thread
from typing import Self

from platformdirs import user_log_path

_MAX_LOG_BYTES = 1_000_000
log = logging.getLogger(__name__)


class Launch:
    """Serves for as long as it is entered. If Kropki already runs, it opens that one and ends."""

    def __init__(self, files: list[Path]) -> None:
        self.url: str | None = None
        self.fault: str | None = None
        self._files = files
        self._pages = [""]
        self._stop = Event()
        self._thread = Thread(target=self._run)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()

    @property
    def ended(self) -> bool:
        return not self._thread.is_alive()

    def open_browser(self) -> None:
        # A browser that is named in $BROWSER blocks its caller until it is closed.
        Thread(target=webbrowser.open, args=(self.url,), daemon=True).start()

    def _run(self) -> None:
        try:
            _log_to_file()
            # On Windows a program with no console has no output, which libraries do not expect.
            sys.stdout = sys.stdout or Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
            # These imports take most of the start's time, so the window must not wait for them.
            from kropki.cli.commands import serve

            if self._files:
                from kropki.server.studies.handover import hand_over

                self._pages = [hand_over(file) for file in self._files]
            serve.run(self._show, self._stop, os.environ.get("KROPKI_DATABASE"), preload=True)
        except Exception as error:
            # With no console, the window and the log are the only places to say what went wrong.
            log.exception("Kropki has stopped")
            self.fault = str(error) or repr(error)

    def _show(self, url: str) -> None:
        self.url = url
        for page in self._pages:
            if not self._stop.is_set():
                webbrowser.open(url + page)


def _log_to_file() -> None:
    file = user_log_path("kropki", appauthor=False, ensure_exists=True) / "kropki.log"
    handler = RotatingFileHandler(file, "a", _MAX_LOG_BYTES, 1, encoding="utf-8", delay=True)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=[handler])
