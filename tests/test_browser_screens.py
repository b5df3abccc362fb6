"""Every view on a phone, a tablet and a projector; the keyboard; and Back."""

import pytest
from playwright.sync_api import expect

import w2v_core
from tests.browser import choose, enter, needs_chromium, settle, visit
from tests.helpers import wait_for
from tests.pages import open_page, pin
from tests.screens import BEHIND_BUTTONS, HAS_AXE, VIEWS, axe_findings, cut_off
from w2v_core import api

pytestmark = needs_chromium

LONG = "a rather long name for a model of speeches"


def drawn(page):
    busy = "[data-testid=stSkeleton], [data-testid=stSpinner]"
    page.wait_for_function(
        f"document.querySelector('[data-test-script-state=notRunning] h1') && !document.querySelector('{busy}')"
    )
    page.wait_for_timeout(300)


def test_every_view_reads_at_three_widths_and_passes_axe(page, workspace):
    sample = api.welcome_model()
    wait_for(lambda: api.find_model(sample).usable)
    quick = {"preset": "quick", "epochs": 2, "device": "cpu"}
    for name, seed in (("other", 2), (LONG, 1)):
        w2v_core.train(name=name, seed=seed, **quick)
    w2v_core.compare(LONG, "other", "war", seeds=True)  # which adds a column to the lists
    w2v_core.sweep(name="sweep", vary={"window": [2, 3]}, seeds=1, **quick)
    for name in ("compare", "groups"):
        pin(open_page(name))
    api.check_answer("senses", sample, ["right"], workspace=workspace)
    found = []
    for view, button, shown in [*((view, "", "") for view in VIEWS), *BEHIND_BUTTONS]:
        page.set_viewport_size({"width": 360, "height": 740})
        page.goto(f"/{view}")
        if button:
            drawn(page)
            page.get_by_role("button", name=button).first.click()
            expect(page.get_by_text(shown).first).to_be_visible()
        drawn(page)
        for width in (360, 820, 1920):
            page.set_viewport_size({"width": width, "height": 900})
            page.wait_for_timeout(100)
            if cut_off(page):  # a chart may not have caught up
                page.wait_for_timeout(1500)
                found += [(view, width, one) for one in cut_off(page)]
        found += [(view, one) for one in (axe_findings(page) if HAS_AXE else [])]
        found += [(view, one) for one in page.locator("[data-testid=stAlertContentError]").all_inner_texts()]
        assert not page.get_by_test_id("stException").count(), view
    assert found == []


def test_the_walk_notices_what_it_looks_for(page):
    page.goto("/learn?lesson=3&part=weights")
    drawn(page)
    page.add_style_tag(
        content="h1 { width: 30px; overflow: hidden; white-space: nowrap } .w2v-heat th { display: none }"
    )
    assert {"cut off: Learn", "hidden: climbed"} <= set(cut_off(page))
    if not HAS_AXE:
        pytest.skip("axe-core is not installed")
    page.add_style_tag(content="caption { color: #ddd !important }")
    assert any(one.startswith("color-contrast") for one in axe_findings(page))


def test_back_undoes_one_step_at_a_time(page, trained):
    def entries():
        return page.evaluate("history.length")

    def back():
        page.go_back()
        settle(page)

    page.goto("/compare?word=ship")
    drawn(page)
    assert entries() == 2  # with the empty tab
    enter(page, "Word", "soup")
    choose(page, "Scorecard")
    visit(page, "Map")
    visit(page, "Train")
    choose(page, "Quick")
    enter(page, "Window", 9)
    assert entries() == 8
    for window in ("3", "5"):
        back()
        expect(page.locator('input[aria-label="Window"]')).to_have_value(window)
    expect(page.get_by_role("radio", name="Balanced")).to_be_checked()
    back()
    expect(page.get_by_role("heading", name="Map", level=1)).to_be_visible()
    back()
    expect(page.get_by_role("radio", name="Scorecard")).to_be_checked()
    for word in ("soup", "ship"):
        back()
        expect(page.locator('input[aria-label="Word"]')).to_have_value(word)
        expect(page.locator(".w2v-heading").first).to_contain_text(word)
    page.go_forward()
    expect(page.locator(".w2v-heading").first).to_contain_text("soup")
    assert entries() == 8


def test_back_keeps_a_list_that_is_too_long_for_the_url(page, trained):
    page.goto("/analogies?task=axes")
    page.get_by_label("Words to place").fill(pasted := "ship, " * 200)
    enter(page, "Across", "ship - soup")
    choose(page, "Sums")
    page.go_back()
    expect(page.get_by_label("Words to place")).to_have_value(pasted)


def test_from_a_word_to_a_report_by_keyboard_alone(page, trained):
    def press(label):
        said = "(document.activeElement.ariaLabel ?? document.activeElement.innerText).trim()"
        for _ in range(80):
            page.keyboard.press("Tab")
            if label in page.evaluate(f"document.activeElement.matches('a, button, [role=button]') ? {said} : ''"):
                page.keyboard.press("Enter")
                return settle(page)
        pytest.fail(f"Tab never reaches {label}")

    page.goto("/data")
    drawn(page)
    press("Explore")
    for key in (*["ArrowDown"] * 3, "Enter"):  # to Compare
        page.keyboard.press(key)
    enter(page, "Word", "ship")
    for label in ("Save", "Pin to the report"):
        press(label)
    expect(page.get_by_text("Pinned: The neighbours of ship")).to_be_visible()
    page.keyboard.press("Escape")
    for label in ("storm", "why? ship", "Pin to the report", "Open the report"):
        press(label)
    expect(page.get_by_role("heading", name="Why is ship close to storm?")).to_be_visible()
    with page.expect_download() as download:
        press("Download")
    assert "<mark" in download.value.path().read_text(encoding="utf-8")
