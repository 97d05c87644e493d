"""Settings, sound, and the start of the page."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.hosts import needs_server, on_both_hosts
from tests.browser.visitor import PHONE
from tests.running import eventually

# As in iOS, audio runs only if it is resumed during a touch.
STRICT_AUDIO = """
window.notes = 0;
window.audioState = "suspended";
Object.defineProperty(AudioContext.prototype, "state", { get: () => audioState });
AudioContext.prototype.resume = async () => {
  if (window.event?.type === "touchend") audioState = "running";
};
OscillatorNode.prototype.start = () => { notes += audioState === "running"; };
OscillatorNode.prototype.stop = () => {};
delete Navigator.prototype.userActivation;
"""
DENIED_STORAGE = """
const deny = () => { throw new DOMException("denied", "SecurityError"); };
for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { get: deny });
}
"""


def lose_first_answer(visitor, path):
    def lose(route):
        # Unlike `route.fetch`, this leaves the browser's cookies as they were.
        sent = route.request
        httpx.request(
            sent.method,
            sent.url,
            content=sent.post_data,
            headers=sent.all_headers(),
            trust_env=False,
        ).raise_for_status()
        route.abort()

    visitor.meets_refusals = True
    visitor.page.route(f"**/{path}", lose, times=1)


@needs_server
def test_a_name_is_saved_over_a_bad_link_and_one_of_spaces_is_not(visit):
    visitor = visit().go("settings")
    box = visitor.page.get_by_label("Your name")
    box.fill("   ")
    visitor.press("Save the name")
    visitor.sees("A name cannot be only spaces.")
    lose_first_answer(visitor, "page/name")
    box.fill(" Ann ")
    visitor.press("Save the name")
    visitor.sees("The name is saved.")
    visitor.page.reload()
    expect(box).to_have_value("Ann")


@needs_server
def test_a_private_link_survives_lost_answers(visit):
    laptop = visit().open_table(6, 5).go("settings")
    lose_first_answer(laptop, "page/device-link")
    laptop.press("Make a private link")
    link = laptop.page.get_by_label("Private link", exact=True).input_value()
    phone = visit(PHONE).go(link.split("#/")[1])
    lose_first_answer(phone, "page/identity")
    phone.press("Yes, it is my link")
    phone.sees("6×5")


def test_a_change_of_language_keeps_the_focus_and_a_typed_name(visit):
    page = visit().go("settings").page
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Language").focus()
    page.keyboard.press("P")
    expect(page.get_by_label("Język")).to_be_focused()
    expect(page.get_by_label("Twoje imię")).to_have_value("Ann")


@needs_server
@pytest.mark.parametrize("path", ["words/en.json", "lib/host.js"])
def test_the_page_starts_though_one_of_its_files_is_lost(visit, path):
    visitor = visit()
    visitor.meets_refusals = True
    visitor.page.route(f"**/{path}", lambda route: route.abort(), times=1)
    visitor.go().sees("Play the computer")


def test_a_browser_without_import_maps_is_told_that_it_is_too_old(visit):
    visitor = visit(locale="pl")
    visitor.context.add_init_script("HTMLScriptElement.supports = () => false")
    visitor.page.goto(f"{visitor.url}/")
    expect(visitor.page.locator("body")).to_contain_text("Ta przeglądarka jest za stara")


def test_a_touch_resumes_sound_each_time_that_ios_has_stopped_it(visit):
    visitor = visit(PHONE)
    visitor.context.add_init_script(STRICT_AUDIO)
    visitor.open_table(5, 5)
    for notes, point in enumerate([(0, 0), (4, 4)]):
        visitor.page.evaluate("audioState = 'interrupted'")
        visitor.play(point)
        eventually(lambda notes=notes: visitor.page.evaluate("notes") > notes)


@on_both_hosts
def test_the_page_works_though_the_browser_denies_it_storage(visit):
    visitor = visit()
    visitor.context.add_init_script(DENIED_STORAGE)
    visitor.go("settings").sees("This browser remembers no settings")
    visitor.page.get_by_label("Theme").select_option("Dark")
    visitor.navigate("New game")
    visitor.press("Play on this device")
    visitor.play((2, 2))
    visitor.press("Finish")
    visitor.press("Finish")
    visitor.press("Review the game")
    visitor.sees("This browser cannot keep the study")
