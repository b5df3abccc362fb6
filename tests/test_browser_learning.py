"""The network of lesson 3, in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser import choose, needs_chromium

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
