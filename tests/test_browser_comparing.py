"""Compare and Analogies in Chromium."""

import gzip
import re

import numpy as np
import pytest
from playwright.sync_api import expect

import w2v_core
from tests.browser import MARKUP, choose, downloaded, enter, needs_chromium, settle, visit
from tests.helpers import TOPICS, binary_vectors, store
from tests.servers import Host, serving

pytestmark = needs_chromium
ODD_KEYS = ["=1+1", '"><img/src=/leak.png>']


def news_rows():
    """The topics again, except that here "ship" is a food."""
    topic = {word: at for at, words in enumerate(TOPICS) for word in words} | dict.fromkeys(["ship", *ODD_KEYS], 3)
    noise = np.random.default_rng(0).normal(0, 0.05, (len(topic), 4))
    return list(zip(topic, np.eye(4)[list(topic.values())] + noise, strict=True))


@pytest.fixture
def mirror(workspace, monkeypatch):
    """A file of GoogleNews's size, whose first 200,000 rows are real."""
    rows = [*news_rows(), *((f"w{row}", [-1, -1, -1, -1]) for row in range(220_000))]
    with serving(host := Host(gzip.compress(binary_vectors(rows, claimed=3_000_000), 1), 1_743_563_840)) as address:
        monkeypatch.setenv("W2V_MIRROR", address)
        yield host


def test_from_one_click_on_googlenews_to_the_word_used_least_alike(mirror, page, trained):
    page.goto("/compare")
    mirror.go_on.clear()
    page.get_by_role("button", name="Download GoogleNews (119 MB)").click()
    expect(page.get_by_text("MB of 119 MB")).to_be_visible()
    mirror.go_on.set()
    expect(page.get_by_text("neighbours are on both lists")).to_be_visible()
    assert len(w2v_core.load("GoogleNews").words) == 200_000
    assert page.locator(".w2v-pair line").count() >= 5

    choose(page, "Whole models")
    page.get_by_role("button", name="Try other seeds").click()
    expect(page.get_by_text("Training under other seeds")).to_be_visible()
    expect(page.get_by_text("Training under other seeds")).to_have_count(0, timeout=180_000)
    expect(page.locator(".w2v-list tr").nth(1)).to_contain_text(re.compile(r"^ship0%\d+%\d%"))
    assert downloaded(page).splitlines()[1].startswith("ship,0.0,")
    page.locator(".w2v-list button").first.click()
    expect(page.locator('input[aria-label="Word"]')).to_have_value("ship")
    expect(page.get_by_text("●●●").first).to_be_visible()

    page.get_by_text("Whole vocabularies").click()
    expect(page.get_by_role("button", name=ODD_KEYS[1])).to_be_visible()
    assert ",'=1+1," in downloaded(page)
    choose(page, "Scorecard")
    expect(page.locator(".w2v-list")).to_contain_text("SimLex-999")


def test_sums_axes_and_weat(page, trained):
    store(MARKUP, *zip(*news_rows(), strict=True))
    page.goto("/models")
    visit(page, "Analogies")
    enter(page, "Sum", "police - thief + bread")
    enter(page, "Expected answer", "bread")
    expect(page.get_by_text("is an input, so it is barred")).to_have_count(2)
    page.get_by_text("Let the inputs be answers").click()
    expect(page.get_by_text("is answer number")).to_have_count(2)
    expect(page.locator(".w2v-heading").last).to_contain_text(f"police − thief + bread in {MARKUP}")
    assert "police − thief + bread,1," in downloaded(page)

    choose(page, "Odd one out")
    enter(page, "Words", "ship, deck, storm, zebra")
    expect(page.locator(".w2v-heading").last).to_contain_text("ship is the odd one out")
    expect(page.get_by_text("Not in topics: zebra")).to_be_visible()

    choose(page, "Axes")
    enter(page, "Across", "police - bread")
    enter(page, "Up", "lovely-deck")
    expect(page.locator(".xtitle")).to_have_text(["police ⟷ bread"] * 2)

    choose(page, "Bias (WEAT)")
    lists = ["police crime jail thief", "bread soup oven cheese", "detective", "butter"]
    for role, words in zip(["Target X", "Target Y", "Attribute A", "Attribute B"], lists, strict=True):
        page.locator(f'textarea[aria-label="{role}"]').fill(words)
        page.keyboard.press("Control+Enter")
        page.wait_for_url(f"**{words.split()[0]}*")
        settle(page)
    expect(page.get_by_test_id("stMetric").filter(has_text="p-value")).to_contain_text(["0.0286"] * 2)  # 2 of 70
