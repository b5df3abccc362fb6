"""Train in a real browser: the run has the page, and a sweep and the table of runs work by clicks."""

from playwright.sync_api import expect

import w2v_core
from tests.browser import MARKUP, choose, enter, needs_chromium, settle
from tests.helpers import wait_for

pytestmark = needs_chromium


def test_on_a_phone_the_run_comes_first_and_then_a_sweep_is_kept_renamed_and_deleted(page, trained):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/train?preset=quick&sample=0&epochs=5")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("button", name="Start")).to_have_count(0)
    expect(page.locator(".st-key-chart-loss_chart canvas").first).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Finished in")).to_be_in_viewport()

    page.set_viewport_size({"width": 1280, "height": 900})
    page.get_by_role("button", name="New run").click()
    choose(page, "Sweep")
    enter(page, "Values", "1, 4")
    enter(page, "Sweep name", MARKUP)
    page.get_by_role("button", name="Start").dblclick()
    expect(page.get_by_text("Finished: 6 runs")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Keep as a model").last.click()
    wait_for(lambda: [one.status for one in w2v_core.list_models()] == ["ready"] * 3)
    assert len(w2v_core.list_sweeps()) == 1 and w2v_core.list_models()[0].run.settings.window == 4

    def tick(row):
        page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 18 + 35 * row})
        settle(page)

    choose(page, "All runs")
    tick(1)
    page.get_by_role("button", name="Rename").click()
    enter(page, "New name", "kept")
    expect(page.get_by_role("dialog")).to_have_count(0)
    tick(1)
    tick(3)
    expect(page.locator(".w2v-legend")).to_contain_text("kept: ")
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete for good").dblclick()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [one.name for one in w2v_core.list_models()] == ["topics-2"]
