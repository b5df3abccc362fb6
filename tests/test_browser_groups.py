"""Groups, and a word over time, in Chromium."""

from playwright.sync_api import expect

from tests.browser import MARKUP, choose, downloaded, enter, needs_chromium, settle
from tests.grouped import planted_table, trained_on

pytestmark = needs_chromium


def test_from_two_groups_to_a_words_passages_and_its_history(page):
    trained_on(planted_table().replace({"side": {"a": MARKUP}, "author": {"Ames": MARKUP}}))
    page.goto("/groups?by=side")
    rows = page.locator(".w2v-differences")
    expect(rows).to_contain_text(f"rests on author “{MARKUP}”")
    page.get_by_role("button", name="Hold genre fixed").click()
    expect(rows.get_by_role("button", name="saloon")).to_have_count(0)
    settle(page)
    page.reload()
    expect(page.get_by_text("with genre held fixed")).to_be_visible()
    assert "\ncell," in downloaded(page)

    rows.get_by_role("button", name="cell").click()
    expect(page.get_by_role("dialog").locator("mark")).to_have_text(["cell"] * 8)
    page.get_by_role("button", name="Over time").click()
    expect(page.get_by_test_id("stPlotlyChart")).to_contain_text("Senses of cell")
    enter(page, "Closeness to", "steady - saloon")
    expect(page.get_by_test_id("stPlotlyChart")).to_contain_text("From steady")
    page.get_by_role("button", name="1950s").click()
    expect(page.get_by_role("dialog").locator("cite").first).to_contain_text("(195")
    page.keyboard.press("Escape")
    choose(page, "Passages")
    expect(page.locator(".w2v-lines mark").first).to_have_text("cell")
