"""People in separate browsers at one table."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import needs_server
from tests.browser.visitor import PHONE
from tests.running import eventually

pytestmark = needs_server

HERE, INVITED = {"kind": "here", "name": "Host"}, {"kind": "invited"}


@pytest.fixture(scope="module")
def server(make_server):
    """A club's server, as far as the page can tell, where a claim needs a short wait."""
    prelude = "from kropki.app.games.table import presence; presence.CLAIM_AFTER = 4"
    with make_server("--public-url", "https://club.example", prelude=prelude) as server:
        yield server


def path_in(visitor, label):
    return visitor.page.get_by_label(label, exact=True).input_value().split("#/")[1]


def join(guest, name="Guest"):
    guest.page.get_by_label("Your name").fill(name)
    guest.press("Join the game")
    expect(guest.button("Resign")).to_be_visible()
    return guest


def pair(visit, **settings):
    host = visit().open_table(7, 7, seats=[HERE, INVITED], **settings)
    guest = join(visit().go(path_in(host, "Invitation link")))
    host.sees("Your move")
    return host, guest


def say(visitor, text):
    visitor.page.get_by_label("Message").fill(text)
    visitor.press("Send")
    visitor.sees(text)


def test_two_people_a_computer_and_a_spectator(visit):
    host = visit().open_table(4, 3, seats=[HERE, INVITED, {"kind": "computer", "level": 1}])
    expect(host.page.get_by_role("img", name="QR code").locator("path")).to_be_visible()
    host.check_screen()
    guest = visit(PHONE).go(path_in(host, "Invitation link"))
    guest.sees("A seat is free")
    guest.check_screen()
    join(guest, "<i>Guest</i>")
    host.press("Share")
    spectator = visit().go(path_in(host, "Link for spectators"))
    host.press("Close")
    say(spectator, "A spectator's tip")
    say(guest, "<b>hello</b>")
    host.sees("<i>Guest</i> <b>hello</b>")
    expect(host.page.get_by_text("A spectator's tip")).to_have_count(0)
    spectator.point_at((0, 0))
    spectator.sees("You have no seat")
    guest.point_at((0, 0))
    guest.sees("It is not your turn")

    def computer_has_moved():
        state = host.state
        return (state["over"] or state["turn"] < 2) and state

    while not (state := eventually(computer_has_moved))["over"]:
        taken = [tuple(move["point"]) for move in state["moves"]]
        mover = (host, guest)[state["turn"]]
        mover.shows_moves(len(taken))
        mover.play(next((x, y) for x in range(4) for y in range(3) if (x, y) not in taken))

    for visitor in (host, guest, spectator):
        visitor.sees("No free point is left")
        visitor.sees("A spectator's tip")
    guest.check_screen()
    host.press("Rematch")
    host.sees("Waiting for <i>Guest</i>")
    say(guest, "One moment")
    host.sees("One moment")
    host.page.reload()
    say(host, "No hurry")
    guest.sees("No hurry")
    guest.press("Join the rematch")
    guest.sees("Your move")


@pytest.mark.parametrize("lost", ["the move", "its answer"])
def test_going_offline_in_mid_move_loses_and_doubles_nothing(visit, lost):
    host, guest = pair(visit)
    host.meets_refusals = True

    def cut_off(route):
        if lost == "its answer":
            route.fetch()
        route.abort()

    host.page.route("**/moves", cut_off)
    host.context.set_offline(True)
    host.sees("The link to the server is lost")
    host.put((3, 3))
    if lost == "its answer":
        guest.shows_moves(1)
        guest.play((4, 4))
    host.page.unroute_all(behavior="wait")
    host.context.set_offline(False)
    if lost == "the move":
        guest.shows_moves(1)
        guest.play((4, 4))

    host.shows_moves(2)
    host.play((5, 5))
    assert [move["point"] for move in guest.state["moves"]] == [[3, 3], [4, 4], [5, 5]]


def test_a_player_loses_on_time(visit):
    host, guest = pair(visit, clock={"kind": "per-move", "seconds": 4})
    host.play((3, 3))
    guest.hears("Your time is running out")
    host.sees("You win")
    guest.sees("A player ran out of time")
    guest.sees("Out of time")
    expect(guest.page.get_by_role("timer")).to_have_text(["0:04", "0:00"])


def test_takebacks_offers_and_rematches_need_consent(visit):
    host, guest = pair(visit)
    host.play((0, 0))
    guest.shows_moves(1)
    guest.play((1, 1))
    host.shows_moves(2)
    host.press("Undo")
    guest.sees("Host asks to take back 1-7 and 2-6")
    guest.press("Accept")
    host.shows_moves(0)
    guest.press("Offer to finish")
    host.press("Decline")
    guest.sees("Host wants to play on")
    host.press("Offer to finish")
    guest.press("Accept")
    host.sees("A draw")
    host.press("Rematch")
    guest.press("Decline")
    host.sees("The rematch was declined")
    expect(guest.button("Rematch")).to_be_visible()


@pytest.mark.parametrize(
    ("moves", "choice", "outcome"),
    [
        (3, "Claim the win", "A player left, and the game was claimed"),
        (1, "Call the game off", "A player never came"),
        (1, "Let the computer stand in", "The computer made 1 move for Guest"),
    ],
)
def test_a_rival_who_leaves_cannot_hold_up_the_game(visit, moves, choice, outcome):
    host, guest = pair(visit)
    for number in range(moves):
        (host, guest)[number % 2].shows_moves(number)
        (host, guest)[number % 2].play((number, number))
    guest.page.goto("about:blank")
    host.sees("Guest has left")
    host.press(choice)
    host.sees(outcome)
    host.check_screen()


def test_a_failed_join_renames_nobody(visit):
    host = visit().open_table(7, 7, seats=[HERE, INVITED])
    guest = visit().go(path_in(host, "Invitation link")[:-1])
    guest.meets_refusals = True
    guest.page.get_by_label("Your name").fill("Someone")
    guest.press("Join the game")
    guest.sees("This invitation is not valid")

    guest.go("settings").page.reload()
    expect(guest.page.get_by_label("Your name")).to_have_value("")


def test_the_address_without_its_invitation_says_what_is_missing(visit):
    host = visit().open_table(7, 7, seats=[HERE, INVITED])
    visit().go(f"game/{host.state['id']}").sees("ask the host for the invitation link")


def test_a_message_that_cannot_be_sent_shows_and_outlasts_a_reload(visit):
    host, guest = pair(visit)
    host.meets_refusals = True
    host.page.route("**/actions", lambda route: route.abort())
    say(host, "Still there?")
    host.page.reload()
    host.sees("Sending: Still there?")

    host.page.unroute("**/actions")

    for visitor in (host, guest):
        expect(visitor.page.get_by_role("log", name="Chat")).to_have_text("Host Still there?")


def test_new_chat_shows_on_a_phone(visit):
    host = visit().open_table(7, 7, seats=[HERE, INVITED])
    small = PHONE | {"viewport": {"width": 360, "height": 560}}
    guest = join(visit(small).go(path_in(host, "Invitation link")))
    say(host, "Are you there?")
    logo = guest.page.get_by_role("link", name="Kropki").bounding_box()
    assert guest.button("Host Are you there?").bounding_box()["x"] > logo["x"] + logo["width"]

    guest.press("Host Are you there?")

    expect(guest.page.get_by_role("log", name="Chat")).to_be_in_viewport()
    expect(guest.button("Host Are you there?")).to_have_count(0)


def test_a_rated_game_from_the_lobby_reaches_the_rating_list(visit):
    host = visit().open_table(8, 7, seats=[HERE, INVITED], public=True, rated=True)
    guest = visit(PHONE).go("lobby")
    guest.sees("8×7")
    guest.check_screen()
    guest.page.get_by_role("link", name="8×7").tap()
    guest.sees("This game is rated")
    join(guest, "Challenger")
    host.sees("Your move")
    expect(host.button("Hint").or_(host.button("Undo"))).to_have_count(0)
    host.play((3, 3))
    guest.shows_moves(1)
    guest.play((4, 4))
    host.press("Resign")
    host.press("Resign")
    guest.sees("You win")
    guest.sees("Rating of Challenger: 1000 → 11")

    guest.navigate("Lobby")
    guest.page.locator(".ranking li").first.get_by_role("link", name="Challenger").tap()
    # The lobby shows the guest's rating too, so only the heading tells the screens apart.
    expect(guest.page.get_by_role("heading", name="Challenger")).to_be_visible()
    guest.sees("after 1 rated game")
    guest.check_screen()
    with guest.page.expect_download() as download:
        guest.page.get_by_role("button", name="Download").tap()
    assert '"Challenger"' in download.value.path().read_text(encoding="utf-8")


def test_a_private_link_brings_ones_games_to_another_device(visit):
    laptop = visit().open_table(6, 5, [(1, 1)]).go("settings")
    laptop.press("Make a private link")
    phone = visit(PHONE).go(path_in(laptop, "Private link"))
    phone.check_screen()
    phone.press("Yes, it is my link")
    phone.page.get_by_role("link", name="6×5").tap()
    phone.shows_moves(1)
    phone.play((2, 2))
