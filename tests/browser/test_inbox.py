"""A challenge from a member's page to their inbox, its notification, and a bot's token."""

from contextlib import closing

from playwright.sync_api import expect

from tests.browser.test_accounts import PASSWORD, fill
from tests.browser.visitor import PHONE, Visitor
from tests.running import eventually

# A browser under test shows no notifications, and has every tab in front.
IN_THE_BACKGROUND = """
  document.hasFocus = () => false;
  window.shown = [];
  window.Notification = class {
    static get permission() { return localStorage.permission ?? "default"; }
    static requestPermission = async () => (localStorage.permission = "granted");
    constructor(title, { body }) { shown.push(`${title}: ${body}`); }
  };"""


def look_again(visitor):
    """What the tabs have notified of, once each has asked for its inbox."""
    for tab in visitor.context.pages:
        with tab.expect_response("**/api/inbox"):
            tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    return [text for tab in visitor.context.pages for text in tab.evaluate("shown")]


def test_a_challenge_reaches_the_inbox_and_notifies_once(browser, make_server):
    with (
        make_server("--host", "127.0.0.1") as club,
        closing(Visitor(browser, club.url)) as ola,
        closing(Visitor(browser, club.url, PHONE)) as jan,
    ):
        jan.meets_refusals = True
        ola.context.add_init_script(IN_THE_BACKGROUND)
        member = ola.api("accounts", {"name": "Ola", "password": PASSWORD})
        ola.go("inbox").sees("Nothing is waiting")
        assert ola.page.evaluate("Notification.permission") == "default"
        ola.press("Turn notifications on")
        ola.sees("Turn notifications off")
        ola.context.new_page().goto(f"{club.url}/#/rules")
        ola.context.pages[1].get_by_role("navigation").wait_for()

        jan.go(f"player/{member['id']}")
        expect(jan.page.get_by_role("link", name="Challenge")).to_be_visible()
        jan.navigate("Lobby")
        fill(jan, name="ola")
        jan.press("Challenge")
        jan.page.get_by_label("Your name").fill("Jan")
        jan.check_screen()
        jan.press("Send the challenge")
        jan.sees("Waiting for Ola")
        eventually(lambda: look_again(ola))
        assert look_again(ola) == ["A challenge: Jan and Ola"]
        ola.check_screen()
        ola.press("Decline")
        jan.sees("The challenge was declined")

        jan.go().page.locator("summary").tap()
        jan.page.get_by_role("combobox", name="2").first.select_option("invited")
        jan.page.get_by_label("Member’s name").fill("Olga")
        jan.press("Start")
        jan.sees("No member has the name Olga")
        jan.page.get_by_label("Member’s name").fill("ola")
        jan.press("Start")
        jan.sees("Waiting for Ola")
        ola.go("learn").page.get_by_role("link", name="A challenge").click()
        ola.sees("Jan challenges you")
        ola.press("Accept")
        jan.sees("Your move")
        jan.play((3, 3))

        ola.navigate("Account")
        expect(ola.page.get_by_role("banner")).to_contain_text("Your move (1)")
        ola.press("Make a bot")
        fill(ola, name="Robot")
        ola.press("Make a bot")
        token = {"authorization": f"Bearer {ola.page.get_by_label('Token').input_value()}"}
        assert jan.context.request.get(f"{club.url}/api/inbox", headers=token).ok
        ola.check_screen()
        jan.navigate("Lobby")
        jan.sees("Robot")
        jan.check_screen()
        jan.page.get_by_role("link", name="Robot").tap()
        jan.sees("Send the challenge")
        ola.press("Revoke")
        ola.press("Revoke")
        ola.sees("It has no token")
        assert jan.context.request.get(f"{club.url}/api/inbox", headers=token).status == 401
