"""`kropki serve`, which is also what a bare `kropki` does."""

import gc
import os
import signal
import socket
import sys
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, closing
from threading import Event, Thread
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

from typer import Option

from kropki.cli.terminal import CommandError, complain

if TYPE_CHECKING:
    from kropki.server.network.instance import InstanceLock

USUAL_PORT = 8740

DatabaseUrl = Annotated[
    str | None,
    Option(
        metavar="URL",
        envvar="KROPKI_DATABASE",
        help="sqlite:///FILE or postgresql://…",
        show_default="SQLite in your data folder",
    ),
]
Share = Annotated[bool, Option("--share", help="Let other devices on your network join.")]
NoBrowser = Annotated[bool, Option("--no-browser", help="Do not open the page.")]


def command(
    host: Annotated[
        str | None,
        Option(metavar="HOST", help="The address to listen on.", show_default="127.0.0.1"),
    ] = None,
    port: Annotated[
        int | None,
        Option(min=0, max=65535, help="0 takes any.", show_default=f"{USUAL_PORT} or the next"),
    ] = None,
    database: DatabaseUrl = None,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="The address that people use, behind a proxy.")
    ] = None,
    rated_needs_account: Annotated[
        bool,
        Option(
            "--rated-needs-account",
            envvar="KROPKI_RATED_NEEDS_ACCOUNT",
            help="Keep guests out of rated games.",
        ),
    ] = False,
    share: Share = False,
    no_browser: NoBrowser = False,
) -> None:
    """Serve the game, and open it in your browser."""
    # uvicorn passes the signal on once it has stopped, and the database is yet to be closed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    show = (lambda url: None) if no_browser else webbrowser.open
    run(
        show,
        Event(),
        database,
        host=host,
        port=port,
        public_url=public_url,
        share=share,
        rated_needs_account=rated_needs_account,
    )


def run(
    show: Callable[[str], object],
    stop: Event,
    database: str | None,
    *,
    host: str | None = None,
    port: int | None = None,
    public_url: str | None = None,
    share: bool = False,
    preload: bool = False,
    rated_needs_account: bool = False,
) -> None:
    """Serve until `stop` is set, unless a server already has these games.

    Either way, `show` gets the address of the page. The desktop downloads start here too.
    """
    # Garbage collection during these imports would take a seventh of the start-up time.
    gc.disable()
    from kropki.app.errors import StoreError
    from kropki.server.network.instance import InstanceLock
    from kropki.server.network.port import Port
    from kropki.server.network.site import EVERY_ADDRESS, LOOPBACK, Site, is_loopback
    from kropki.server.serving import serve
    from kropki.server.storage.database import Database, default_url

    gc.freeze()
    gc.enable()
    switchable = not (host or public_url)
    if switchable and rated_needs_account:
        raise CommandError("--rated-needs-account is for a club: give --public-url or --host too")
    host = host or (EVERY_ADDRESS if share else LOOPBACK)
    public_url = public_url and origin(public_url)
    if share and is_loopback(host):
        raise CommandError(f"--share cannot work with --host {host}, which is only this computer")
    store = None
    try:
        with ExitStack() as stack:
            store = Database(database or default_url())
            lock = store.file and stack.enter_context(closing(InstanceLock(store.file)))
            # With an explicit address or port, start a server there even if one is running.
            if lock and switchable and port is None and _open_running(lock, share, show):
                return
            listener = stack.enter_context(_listen(host, port))
            site = Site(host, listener.getsockname()[1], public_url, switchable)
            if lock:
                lock.publish(site)

            def announce() -> None:
                print(f"Kropki is at {site.local_url} (Ctrl+C stops it)", flush=True)
                if site.shared:
                    _show_addresses(site.shared_urls())
                # A text-mode browser would block the server until it is closed.
                Thread(target=show, args=(site.local_url,), daemon=True).start()

            serve(
                Port(listener, site),
                store,
                announce,
                stop,
                preload=preload,
                rated_needs_account=rated_needs_account,
            )
    except StoreError as error:
        name = f" {store}" if store else ""
        raise CommandError(f"cannot open the database{name}: {error}") from None


def _listen(host: str, port: int | None) -> socket.socket:
    from kropki.server.network.port import open_port

    wanted = USUAL_PORT if port is None else port
    try:
        return open_port(host, wanted, or_next=port is None)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "there is no such address"
        raise CommandError(f"cannot listen on {host}, port {wanted}: {cause}") from None


def _open_running(lock: "InstanceLock", share: bool, show: Callable[[str], object]) -> bool:
    """Whether a server already has these games, and has been opened in place of a new one."""
    try:
        running = lock.acquire_or_find()
    except TimeoutError:
        complain("another Kropki has these games open but does not answer, so a second one starts")
        return False
    if not running:
        return False
    state = running.sharing()
    if share and not state.get("shared") and not (state := running.sharing(turn_on=True)):
        raise CommandError(
            f"Kropki is already running at {running.url}, and cannot be shared from here: "
            "stop it, or start a second one with `kropki serve --share --port 0`"
        )
    print(f"Kropki is already running at {running.url}", flush=True)
    if state.get("shared"):
        _show_addresses(state["addresses"])
    show(running.url)
    return True


def origin(url: str) -> str:
    """An address as browsers write it in Origin."""
    try:
        parts = urlsplit(url.lower())
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and not (parts.path.strip("/") or parts.query or "@" in parts.netloc):
            netloc = parts.netloc.encode("idna").decode()
            return f"{parts.scheme}://{netloc.removesuffix(f':{usual_port}')}"
    except (KeyError, ValueError):
        pass
    raise CommandError(f"--public-url must be like https://dots.example.org, not {url!r:.60}")


def _show_addresses(urls: list[str]) -> None:
    if urls:
        import segno

        print(f"Other devices: {' or '.join(urls)}")
        segno.make_qr(urls[0]).terminal(compact=True)
        print(flush=True)
    else:
        print("This computer is on no network, so no other device can join yet.", flush=True)
