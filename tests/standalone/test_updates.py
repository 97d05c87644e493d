"""How the built web app arrives: the first time, and as an update."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect

from release.tools import BuildError
from release.web import build, publish
from tests.running import eventually

LOOK_FOR_UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  while (installing?.state === "installing") await new Promise((go) => setTimeout(go, 50));
  return installing?.state;
}"""


@pytest.fixture
def next_version(web_app, tmp_path):
    """The same app, but for the words of one button."""
    (version,) = web_app.glob("version-*")
    files = shutil.copytree(version, tmp_path / "files")
    words = json.loads((files / "words/en.json").read_bytes()) | {"home.computer": "Play anew"}
    (files / "words/en.json").write_text(json.dumps(words), encoding="utf-8")
    site = shutil.copytree(web_app, tmp_path / "site")
    publish(files, site)
    assert not (site / version.name).exists()
    return site


def test_an_update_arrives_whole_waits_for_the_game_and_keeps_it(visit, file_server, next_version):
    visitor = visit().waits_until_offline_ready().open_table(9, 9, [(1, 1)])
    file_server.folder = next_version
    (pack,) = next_version.glob("*/engine.bin")
    whole = pack.read_bytes()
    pack.write_bytes(whole[:1000])
    # A file's date counts whole seconds, and the browser asks for it again only if that is newer.
    os.utime(pack, (0, pack.stat().st_mtime - 2))
    visitor.meets_refusals = True
    assert visitor.page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    pack.write_bytes(whole)
    assert visitor.page.evaluate(LOOK_FOR_UPDATE) == "installed"

    visitor.play((2, 2))
    expect(visitor.button("Update now")).to_be_hidden()
    other_tab = visitor.context.new_page()
    other_tab.goto(f"{visitor.url}/#/rules")
    visitor.go().press("Update now")
    visitor.sees("open in another tab")
    other_tab.close()
    expect(visitor.button("Play anew")).to_be_hidden()

    file_server.stop()
    visitor.press("Update now")
    expect(visitor.button("Play anew")).to_be_visible()
    assert [game["number"] for game in visitor.games] == [2]
    assert len(visitor.page.evaluate("caches.keys()")) == 1


def test_a_failed_download_is_told_and_made_again(visit, file_server):
    failing = {"app.bin", "worker.js"}
    file_server.before_answering = lambda path: 503 if path.split("/")[-1] in failing else None
    visitor = visit()
    visitor.meets_refusals = True
    visitor.go().sees("has not finished downloading")
    eventually(lambda: sum(path.endswith("/worker.js") for path in file_server.requests) > 1)
    failing.clear()
    visitor.open_table(9, 9, [(1, 1)])
    expect(visitor.page.get_by_text("has not finished downloading")).to_be_hidden()


def test_it_is_small_and_names_its_icons_and_licences(web_app):
    assert sum(path.stat().st_size for path in web_app.rglob("*.*")) < 15e6
    manifest = json.loads((web_app / "manifest.json").read_bytes())
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert all((web_app / icon["src"]).read_bytes()[1:4] == b"PNG" for icon in manifest["icons"])
    (licences,) = web_app.glob("*/licences.txt")
    assert {"Pyodide", "Python", "Comlink"} < set(licences.read_text("utf-8").splitlines())


def test_a_build_does_not_overwrite_another_site(tmp_path):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    with pytest.raises(BuildError, match="another site"):
        build(tmp_path)
