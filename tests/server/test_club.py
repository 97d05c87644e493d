"""The files in `deploy`, as docs/club.md installs them, and the metrics."""

import json
import os
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.sync.client import connect

from tests.helpers import ROOT, lacking
from tests.running import eventually
from tests.server.helpers import PATIENCE, Person, QuickServer, ok, refusal
from tests.server.test_event_stream import Follower

DEPLOY = ROOT / "deploy"
NAME = "dots.example.org"


def program(name):
    if sys.platform != "linux":
        pytest.skip("a club's server runs on Linux")
    path = f"{os.environ['PATH']}:/usr/sbin"
    return shutil.which(name, path=path) or lacking(f"{name} is not installed")


def adapted(name, replacements):
    text = (DEPLOY / name).read_text(encoding="utf-8")
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def two_free_ports():
    address = "127.0.0.1", 0
    with socket.create_server(address) as one, socket.create_server(address) as other:
        return one.getsockname()[1], other.getsockname()[1]


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@pytest.fixture
def club(new_database, tmp_path):
    """Kropki behind nginx, which has only other ports and folders than at a real club."""
    plain, secure = two_free_ports()
    host, certificate = f"{NAME}:{secure}", tmp_path / "fullchain.pem"
    key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-keyout", "privkey.pem")
    names = ("-subj", f"/CN={NAME}", "-addext", "subjectAltName=IP:127.0.0.1")
    signing = [program("openssl"), "req", "-x509", "-nodes", *key, *names, "-out", certificate]
    subprocess.run(signing, cwd=tmp_path, check=True, capture_output=True)

    with QuickServer(new_database("sqlite"), tmp_path, "--public-url", f"https://{host}") as server:
        local = {
            "listen 80": f"listen 127.0.0.1:{plain}",
            "listen 443": f"listen 127.0.0.1:{secure}",
            "listen [::]": "# ",
            ":8740": f":{server.port}",
            f"/etc/letsencrypt/live/{NAME}": tmp_path,
            "/var/log/nginx": tmp_path,
        }
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind}; " for kind in kinds)
        settings = "daemon off; master_process off; pid pid; events {} http { access_log off; "
        (tmp_path / "conf").write_text(f"{settings}{folders}\n{adapted('nginx.conf', local)}}}")
        command = [program("nginx"), "-p", tmp_path, "-c", "conf", "-e", "error.log"]
        with subprocess.Popen(command) as nginx:
            try:
                eventually(lambda: nginx.poll() or is_listening(secure))
                tls = ssl.create_default_context(cafile=certificate)
                http = httpx.Client(
                    base_url=f"https://127.0.0.1:{secure}",
                    headers={"host": host, "origin": f"https://{host}"},
                    verify=tls,
                    trust_env=False,
                    timeout=PATIENCE,
                )
                yield SimpleNamespace(http=http, tls=tls, plain=plain, server=server, nginx=nginx)
            finally:
                nginx.terminate()


def test_a_game_is_played_and_followed_through_nginx(club, tmp_path):
    http = club.http
    created = http.post("/api/games", json={"width": 5, "height": 5})
    game, cookie = ok(created)["id"], created.headers["set-cookie"]
    http.headers["cookie"] = cookie.partition(";")[0]
    assert "Secure" in cookie

    live = f"wss://127.0.0.1:{http.base_url.port}/page/games/{game}/live"
    headers = {name: http.headers[name] for name in ("cookie", "origin")}
    with (
        connect(live, ssl=club.tls, additional_headers=headers, proxy=None) as page,
        Follower(http).following(game) as follower,
    ):
        assert follower.next() == (0, 0)
        ok(http.post(f"/api/games/{game}/moves", json={"number": 0, "x": 1, "y": 1}))
        assert follower.next() == (0, 1)
        while json.loads(page.recv(PATIENCE)).get("view", {}).get("number") != 1:
            pass

    assert refusal(http.post("/api/studies", content=bytes(20 * 2**20 + 1))) == (413, "too_large")
    local = {"host": f"127.0.0.1:{club.server.port}", "x-forwarded-for": "127.0.0.1"}
    assert http.get("/metrics", headers=local).status_code == 403
    moved = httpx.get(f"http://127.0.0.1:{club.plain}/", headers={"host": NAME}, trust_env=False)
    assert moved.headers["location"] == f"https://{NAME}/"

    club.server.stop()
    assert http.get(f"/api/games/{game}").status_code == 502
    assert game not in (tmp_path / "error.log").read_text()


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "kropki.service"
    unit.write_text(adapted(unit.name, {"/opt/kropki": sys.prefix}))

    checked = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True)

    # An unknown setting is only a warning, and the computer's own units may get some too.
    assert (checked.returncode, b"kropki" in checked.stderr) == (0, False), checked.stderr


def test_the_metrics_count_requests_by_route_and_name_no_game(own_server):
    ann = Person(own_server)
    game = ann.create()
    for number in (0, 1, 5):
        ann.move(game, number, number, 0)
    ann.get(f"/mistyped/{game}")

    with ann.watching(game):
        text = ann.get("/metrics").text

    samples = (s for family in text_string_to_metric_families(text) for s in family.samples)
    found = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    moves = "kropki_request_duration_seconds_count", "/api/games/{id}/moves"
    assert (found[*moves, "200"], found[*moves, "409"]) == (2, 1)
    assert [found[f"kropki_{name}",] for name in ("tables", "sockets", "database_up")] == [1, 1, 1]
    assert game not in text
