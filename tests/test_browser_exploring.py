"""A map of chosen words, the evidence and a split, in Chromium."""

import re

import numpy as np
from playwright.sync_api import expect

import w2v_core
from tests.browser import choose, downloaded, needs_chromium, settle
from tests.helpers import TOPICS, store

pytestmark = needs_chromium


def dots(page):
    """Each word's place on the screen."""
    return page.locator(".js-plotly-plot").evaluate(
        """plot => Object.fromEntries([...plot.querySelectorAll(".point")].reverse()
          .filter(dot => dot.__data__.data).map(dot => {
            const box = dot.getBoundingClientRect()
            return [dot.__data__.data, [box.x + box.width / 2, box.y + box.height / 2]]
        }))"""
    )


def test_click_walk_why_lasso_and_downloads(page, trained, tmp_path):
    page.goto("/map?show=chosen")
    expect(page.locator(".textpoint").first).to_be_attached()
    settle(page)
    label = page.locator(".textpoint").get_by_text("ship", exact=True).bounding_box()
    page.mouse.move(*(middle := (label["x"] + label["width"] / 2, label["y"] + label["height"] / 2)))
    page.wait_for_timeout(300)
    page.mouse.click(*middle)
    expect(page.locator(".w2v-heading")).to_contain_text("ship is nearest to")
    expect(page.locator(".annotation-text")).to_have_count(11)
    page.get_by_role("button", name="deck", exact=True).click()
    expect(page.locator(".annotation-text").first).to_have_text("deck")

    page.get_by_role("button", name="why?").first.click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("cite").first).to_have_text(re.compile(r"Film \d+ \(19\d\d\)"))
    context = dialog.locator(".w2v-context button").nth(1)
    context.click()
    expect(dialog.locator("mark.w2v-context").first).to_have_text(context.inner_text())
    page.keyboard.press("Escape")

    choose(page, "Lasso")
    xs, ys = zip(*(dots(page)[word] for word in TOPICS[3]), strict=True)
    left, right, top, bottom = min(xs) - 9, max(xs) + 9, min(ys) - 9, max(ys) + 9
    page.mouse.move(left, top)
    page.mouse.down()
    for corner in [(right, top), (right, bottom), (left, bottom), (left, top + 2)]:
        page.mouse.move(*corner, steps=6)
    page.mouse.up()
    expect(page.get_by_text("6 in the lasso")).to_be_visible()
    assert {line.split(",")[0] for line in downloaded(page).splitlines()[1:]} == set(TOPICS[3])

    page.get_by_role("button", name="Save").click()
    assert "Model: topics" in downloaded(page, "SVG")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Download").first.click()
    html = downloaded(page, "Interactive figure")
    page.goto("about:blank")
    page.set_content(html)  # any request from it would fail the test
    expect(page.locator(".annotation-text").first).to_have_text("deck")


def test_one_action_splits_trains_and_opens_compare(page, trained):
    page.goto("/data")
    page.get_by_role("button", name="Split in two").click()
    page.get_by_role("button", name="Train both and compare").click()
    expect(page.get_by_text("of 2 done")).to_be_visible()
    page.reload()
    expect(page.get_by_text("0 of 24 are used differently")).to_be_visible(timeout=180_000)
    expect(page.locator(".w2v-list")).to_contain_text("topics 1900 to 1948")


def test_from_a_passage_to_its_document_and_a_reload_keeps_the_place(page, trained):
    page.goto("/words?word=ship")
    expect(page.get_by_text("one sense")).to_be_visible()
    choose(page, "Passages")
    page.locator(".st-key-page button").filter(has_text="2").first.click()
    expect(page).to_have_url(re.compile("page=2"))
    settle(page)
    title = page.locator("cite button").first.inner_text()
    page.reload()
    expect(page.locator("cite button").first).to_have_text(title)
    assert len(downloaded(page, "All as CSV").splitlines()) - 1 == w2v_core.passages(trained, "ship").count
    page.locator("cite button").first.click()
    expect(page.get_by_role("dialog")).to_contain_text(title)
    expect(page.get_by_role("dialog").locator("mark").first).to_have_text("ship")


def test_a_clicked_word_keeps_its_case_and_a_phone_shows_the_words(page, tmp_path):
    w2v_core.train(["we saw Bill pay the tax today and Bill left"] * 200, name="own", dim=8, min_documents=1, sample=0)
    store("news", ["Bill", "bill", "tax", "pay", "today", "left"], np.random.default_rng(0).normal(size=(6, 4)))
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/compare?model=own&other=news&word=tax&whole=true")
    clicked = page.locator('[data-action="word1"][data-value="bill"]')
    assert clicked.locator("..").bounding_box()["width"] > 80
    clicked.click()
    expect(page.locator(".w2v-heading").nth(1)).to_contain_text("bill in news")
