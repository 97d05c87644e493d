"""One file takes a person's games and progress to another device."""

from playwright.sync_api import expect

from tests.app.backup.helpers import FIXTURE
from tests.browser.hosts import on_both_hosts
from tests.browser.visitor import PHONE


def import_backup(visitor, path):
    with visitor.page.expect_file_chooser() as chooser:
        visitor.press("Import a backup")
    chooser.value.set_files(path)


@on_both_hosts
def test_a_backup_is_imported_played_on_and_saved_and_a_wrong_file_is_explained(visit, tmp_path):
    ann, cut = visit(PHONE).go("settings"), tmp_path / "cut.json"
    ann.meets_refusals = True
    cut.write_bytes(FIXTURE.read_bytes()[:300])

    ann.open_file(FIXTURE)
    ann.sees("this is a backup, not one game: import it on the page, in Settings")
    ann.press("Close")
    ann.navigate("Settings")
    import_backup(ann, cut)
    ann.sees("Nothing was imported: line 7, column")
    import_backup(ann, FIXTURE)
    ann.sees("New games: 6.")
    expect(ann.page.get_by_label("Your name")).to_have_value("Żaneta")
    ann.check_screen()

    ann.navigate("My games")
    ann.page.get_by_role("link", name="Фёкла").filter(has_text="Paper").click()
    ann.shows_moves(7)
    ann.play((3, 3))
    ann.navigate("Settings")
    with ann.page.expect_download() as download:
        ann.press("Save a backup")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    ann.sees(saved.name)
    assert '{"player":0,"point":[1,2]},{"player":1,"point":[3,3]}' in saved.read_text("utf-8")
    import_backup(ann, saved)
    ann.sees("New games: 0. Games with new moves: 0. Already here: 6.")
