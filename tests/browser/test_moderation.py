"""From an insult at a table to the moderator's log."""

from contextlib import closing

from playwright.sync_api import expect

from tests.browser.hosts import needs_server
from tests.browser.visitor import PHONE, Visitor
from tests.server.helpers import PASSWORD, sql

INSULT = "<i>you fool</i>"


def do(moderator, act, **fields):
    moderator.page.get_by_label("What to do").select_option(label=act)
    for name, value in fields.items():
        moderator.page.locator(f"dialog [name={name}]").fill(value)
    moderator.button(act).dblclick()
    moderator.sees(f"Done: {act}")


@needs_server
def test_a_home_user_has_nothing_to_report(visit):
    home = visit().open_table(5, 5, seats=[{}, {"kind": "invited"}], public=True)
    expect(home.button("Save")).to_be_visible()
    expect(home.button("Report")).to_have_count(0)


def test_a_report_leads_to_a_removed_line_a_mute_a_new_name_and_a_ban(browser, make_server):
    with (
        make_server("--host", "127.0.0.1") as club,
        closing(Visitor(browser, club.url, PHONE)) as ann,
        closing(Visitor(browser, club.url)) as rude,
        closing(Visitor(browser, club.url)) as moderator,
    ):
        moderator.api("accounts", {"name": "Marta", "password": PASSWORD})
        sql(club.database, "UPDATE accounts SET moderator = true")
        game = ann.open_table(5, 5, seats=[{"name": "Ann"}, {"kind": "invited"}], public=True).state
        for action in ({"action": "join", "name": "Rude"}, {"action": "chat", "text": INSULT}):
            rude.api(f"games/{game['id']}/actions", action)
        rude.meets_refusals = True
        rude.go(f"game/{game['id']}")

        ann.sees(INSULT)
        ann.press("Report")
        ann.page.get_by_label("Reason").fill("not the first time")
        ann.check_screen()
        ann.press("Send the report")
        ann.sees("The moderators have your report")
        ann.press("Close")

        moderator.go().navigate("Moderation")
        moderator.sees(INSULT)
        moderator.sees("not the first time")
        moderator.press("Moderate")
        do(moderator, "Remove the line")
        expect(ann.page.get_by_text(INSULT)).to_have_count(0)
        do(moderator, "Mute", reason="insults")
        rude.sees("A moderator has muted you")
        do(moderator, "Rename the player", name="Player 7")
        ann.sees("Player 7")
        do(moderator, "Ban", reason="more insults")
        ann.sees("You win")
        rude.sees("A moderator has banned you")
        rude.navigate("My games")
        rude.sees("more insults")
        do(moderator, "Lift the ban")
        rude.navigate("Settings")
        expect(rude.page.get_by_text("banned you")).to_have_count(0)
        do(moderator, "Ban", reason="while idle")
        rude.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        rude.sees("while idle")

        moderator.press("Close")
        moderator.press("Close the report")
        moderator.sees("No report is waiting")
        expect(moderator.page.get_by_role("listitem")).to_have_count(7)
        moderator.check_screen()
