"""The network of lesson 3, in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser import browser_page, choose, needs_chromium, settle

pytestmark = needs_chromium


def test_stepping_the_network(page):
    def after(button, step):
        if button:
            page.get_by_role("button", name=re.compile(f"{button}$")).first.click()
        line = page.get_by_text(f"Step {step}: probability")
        expect(line).to_be_visible()
        probability = line.locator("strong").inner_text()
        expect(page.locator(".w2v-network")).to_contain_text(f"climbed{probability}")
        return float(probability)

    page.goto("/learn?lesson=3")
    start = after(None, 0)
    assert start < after("Step", 1) < 0.9 < after("Run 10", 11)
    assert after("Undo", 10) < after("Step", 11)
    assert after("Reset", 0) == start
    choose(page, "CBOW")
    expect(page.locator(".w2v-network")).to_contain_text(re.compile(r"cat0\.5.*tree0\.5"))


def test_on_a_phone_what_was_typed_last_is_kept_and_downloaded(server, trained):
    with browser_page(server, has_touch=True, is_mobile=True, screen={"width": 390, "height": 844}) as page:
        page.set_viewport_size({"width": 390, "height": 844})
        page.goto("/learn?lesson=3")
        expect(page.locator(".w2v-network")).to_have_count(2)  # in halves
        page.goto("/learn?lesson=exercises")
        page.get_by_label("Word", exact=True).fill("ship")
        page.get_by_role("button", name="Check").tap()
        page.locator("textarea").fill("Typed before leaving")
        page.get_by_role("radio", name="An opposite").tap()
        expect(page.get_by_label("A synonym")).to_be_visible()
        page.reload()
        page.get_by_role("radio", name="Two senses").tap()
        expect(page.locator("textarea")).to_have_value("Typed before leaving")
        for box, text in ((page.locator("textarea"), "Typed last"), (page.get_by_label("Your name"), "Ada")):
            settle(page)
            page.wait_for_timeout(1000)  # or it would be a double click
            box.fill(text)
            with page.expect_download() as download:
                page.get_by_role("button", name="Download my answers").tap()
            assert text in download.value.path().read_text(encoding="utf-8")
