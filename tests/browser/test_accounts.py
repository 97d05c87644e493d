"""From a guest's game to an account on a second device, and to its end."""

from contextlib import closing

from playwright.sync_api import expect

from tests.browser.hosts import needs_server
from tests.browser.visitor import PHONE, Visitor

PASSWORD = "a ring round two dots"


def fill(visitor, **fields):
    for name, value in fields.items():
        visitor.page.locator(f"[name={name}]").fill(value)


@needs_server
def test_a_home_user_sees_no_accounts(visit):
    home = visit().go("account")
    expect(home.page.get_by_role("navigation")).not_to_contain_text("Sign in")
    expect(home.page.get_by_label("Password")).to_have_count(0)


def test_an_account_brings_a_guests_game_to_a_second_device(browser, make_server):
    with (
        make_server("--host", "127.0.0.1") as club,
        closing(Visitor(browser, club.url)) as desk,
        closing(Visitor(browser, club.url, PHONE)) as phone,
    ):
        urls = []
        for visitor in (desk, phone):
            visitor.meets_refusals = True
            visitor.context.on("request", lambda request: urls.append(request.url))
        seats = [{"name": "Łucja"}, {"kind": "invited"}]
        game = desk.open_table(9, 9, seats=seats, public=True).state["id"]
        desk.navigate("Sign in")
        desk.page.get_by_role("link", name="Make an account").click()
        desk.sees("carry over")
        fill(desk, name="Łucja!", password=PASSWORD)
        desk.press("Make an account")
        desk.sees("A name may have up to 30 letters")
        fill(desk, name="Łucja")
        desk.button("Make an account").dblclick()
        code = desk.page.locator(".recovery-code").inner_text()
        desk.page.reload()
        desk.sees(code)
        desk.check_screen()

        phone.go(f"game/{game}")
        expect(phone.page.locator(".player").get_by_label("Has an account")).to_have_count(1)
        phone.page.get_by_label("Your name").fill("łucja")
        phone.page.keyboard.press("Enter")
        phone.sees("is taken")
        phone.open_table(5, 5).navigate("Sign in")
        phone.sees("You have 1 game here as a guest")
        fill(phone, name="łucja", password="a wrong one")
        phone.press("Sign in")
        phone.sees("The name or the password is wrong")
        phone.check_screen()
        fill(phone, password=PASSWORD)
        phone.press("Sign in")
        phone.sees("It comes back when you sign out")
        assert [listed["id"] for listed in phone.games] == [game]

        phone.press("End")
        expect(phone.page.locator(".sessions li")).to_have_count(1)
        desk.navigate("My games")
        desk.sees("This browser has been signed out")
        phone.go("account/recover")
        fill(phone, code=code, password=PASSWORD.upper())
        phone.press("Set a new password")
        expect(phone.page.locator(".recovery-code")).to_be_visible()
        phone.press("I have saved it")
        desk.navigate("Sign in")
        fill(desk, name="Łucja", password=PASSWORD.upper())
        with desk.page.expect_response("**/recovery-code/check"):
            desk.press("Sign in")
        desk.press("Delete the account")
        fill(desk, password=PASSWORD)
        desk.press("Delete the account")
        desk.sees("The password is wrong")
        expect(desk.page.locator(".recovery-code")).to_have_count(0)
        fill(desk, password=PASSWORD.upper())
        desk.press("Delete the account")
        expect(desk.page.get_by_role("navigation")).to_contain_text("Sign in")

        secrets = [code, "round", "ROUND", *(cookie["value"] for cookie in phone.context.cookies())]
        asked = " ".join(url for url in urls if "/web/" not in url)
        assert [secret for secret in secrets if secret in asked + club.log] == []
