"""Studies are kept, listed and shared, and no edit is lost between tabs."""

import copy
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import needs_server, on_both_hosts
from tests.browser.test_backup import import_backup
from tests.browser.test_study import BRANCHED, TRANSFER, studying
from tests.browser.test_study_inputs import SHORT, comment_box
from tests.browser.visitor import DESKTOP, PHONE, Visitor

SAVED = "All changes are saved"


def address(visitor):
    visitor.sees(SAVED)
    return re.search(r"#/(study/[\w-]{22})$", visitor.page.url)[1]


def new_tab(visitor):
    tab = copy.copy(visitor)
    tab.page = visitor.context.new_page()
    tab.page.on("pageerror", lambda error: visitor._errors.append(error.stack))
    tab.board = tab.page.get_by_role("application")
    return tab


def listed(visitor):
    visitor.navigate("Study")
    visitor.sees("My studies")
    return visitor.page.locator(".studies .name")


def stored_comments(visitor):
    """Of each study, on its last move."""
    studies = [visitor.ask(f"/page/studies/{it['id']}") for it in visitor.ask("/page/studies")]
    return sorted(study["record"]["moves"][-1].get("comment", "") for study in studies)


@pytest.mark.parametrize(
    ("own", "other"), [(DESKTOP, PHONE), (PHONE, DESKTOP)], ids=["desk", "phone"]
)
def test_a_study_is_kept_shared_copied_and_deleted_across_a_restart(
    browser, make_server, own, other
):
    with (
        make_server() as server,
        closing(Visitor(browser, server.url, own)) as ann,
        closing(Visitor(browser, server.url, other)) as bob,
    ):
        ann.meets_refusals = bob.meets_refusals = True
        studying(ann).press("One move back")
        ann.sees("with your first change")
        assert ann.ask("/page/studies") == []

        ann.play((7, 7))
        comment_box(ann).fill("<b>look</b>")
        study = address(ann)
        expect(comment_box(ann)).to_be_focused()
        ann.press("Share")
        link = ann.page.get_by_label("Link to the study").input_value()
        ann.sees("Turn sharing on")
        ann.check_screen()
        ann.press("Close")
        ann.press("To the start")
        ann.press("One move forward")

        server.kill()
        comment_box(ann).fill("while it was down")
        ann.sees("Saving…")
        server.start()
        ann.sees(SAVED)
        ann.page.close()
        ann = new_tab(ann).go()
        expect(listed(ann)).to_have_count(1)
        ann.press("Rename")
        ann.page.get_by_label("Name", exact=True).fill("<i>Ladders</i>")
        ann.press("Rename")
        ann.sees("<i>Ladders</i>")
        ann.check_screen()
        ann.page.get_by_role("link", name="Ladders").click()
        expect(comment_box(ann)).to_have_value("while it was down")

        bob.page.goto(link)
        bob.sees("someone else’s study")
        expect(comment_box(bob)).to_have_value("<b>look</b>")
        bob.check_screen()
        bob.play((0, 8))
        bob.sees("now your own copy")
        assert address(bob) != study
        expect(listed(bob)).to_have_text(["<i>Ladders</i> (copy)"])
        assert len(ann.api(f"studies/{study[6:]}/record")["variations"][-1]["moves"]) == 1

        bob.go(f"{study}/3-gone").sees("no longer in the study")
        bob.sees("someone else’s study")
        listed(ann)
        ann.press("Delete")
        ann.press("Delete")
        ann.sees("No studies yet")
        bob.sees("has been deleted")
        ann.go(study).sees("There is no such study")


@on_both_hosts
def test_an_idle_tab_catches_up_a_conflict_keeps_both_versions_and_so_does_a_backup(
    visit, tmp_path
):
    first = studying(visit(), SHORT)
    first.meets_refusals = True
    first.press("Keep it now")
    study = address(first)
    second = new_tab(first).go(study)
    second.sees(SAVED)

    comment_box(first).fill("seen in both")
    expect(comment_box(second)).to_have_value("seen in both")

    # A hidden tab asks for no news.
    second.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    comment_box(first).fill("first")
    first.sees(SAVED)
    comment_box(second).fill("second")
    second.sees("Both versions are kept")
    assert address(second) != study
    assert stored_comments(first) == ["first", "second"]

    second.page.get_by_role("link", name="Open the other version").click()
    expect(comment_box(second)).to_have_value("first")
    first.page.close()
    second.page.reload()
    expect(comment_box(second)).to_have_value("first")

    expect(listed(second)).to_have_count(2)
    second.button("Rename").last.click()
    second.page.get_by_label("Name", exact=True).fill("The first")
    second.press("Rename")
    second.sees("The first")
    second.navigate("Settings")
    with second.page.expect_download() as download:
        second.press("Save a backup")
    download.value.save_as(backup := tmp_path / "backup.json")
    expect(listed(second)).to_have_count(2)
    second.button("Delete").last.click()
    second.press("Delete")
    expect(second.page.locator(".studies .name")).to_have_text([re.compile("copy")])
    second.navigate("Settings")
    import_backup(second, backup)
    second.sees("New studies: 1.")
    expect(listed(second).last).to_have_text("The first")


@needs_server
def test_edits_made_offline_are_sent_once_by_the_next_tab(visit):
    visitor = studying(visit(), SHORT)
    visitor.meets_refusals = True
    comment_box(visitor).fill("online")
    study = address(visitor)

    visitor.context.set_offline(True)
    comment_box(visitor).fill("offline")
    visitor.put((5, 5))
    comment_box(visitor).fill("behind a dot")
    visitor.sees("Saving…")
    visitor.page.close()
    visitor.context.set_offline(False)

    visitor = new_tab(visitor).go(study)
    expect(comment_box(visitor)).to_have_value("behind a dot")
    visitor.press("One move back")
    expect(comment_box(visitor)).to_have_value("offline")
    assert stored_comments(visitor) == ["behind a dot"]


@needs_server
def test_a_refused_save_is_told_and_guarded_until_it_goes_through(visit):
    visitor = studying(visit(), SHORT)
    visitor.meets_refusals = True
    refusal = {"status": 429, "json": {"code": "too_many_studies", "limit": 1000, "size": 100}}
    visitor.page.route("**/page/study/save?*", lambda route: route.fulfill(**refusal))
    comment_box(visitor).fill("no room")
    visitor.sees("Delete some to make room")

    visitor.page.evaluate(TRANSFER, ["drop", BRANCHED])
    visitor.page.get_by_role("link", name="Back to the study").click()
    visitor.page.unroute("**/page/study/save?*")
    visitor.press("Try again")

    visitor.sees(SAVED)
    assert stored_comments(visitor) == ["no room"]

    held = []
    visitor.page.route("**/page/study/patch?*", lambda route: held.append(route))
    with visitor.page.expect_request("**/page/study/patch?*"):
        comment_box(visitor).fill("refused after it left the board")
    visitor.page.evaluate(TRANSFER, ["drop", BRANCHED])
    visitor.sees("with your first change")
    held[0].fulfill(**refusal)
    expect(visitor.page.get_by_text("Your earlier changes to a study are not")).to_be_visible()
    visitor.page.unroute("**/page/study/patch?*")
    with visitor.page.expect_response("**/page/study/save?*"):
        visitor.page.reload()
    assert stored_comments(visitor) == ["refused after it left the board"]
