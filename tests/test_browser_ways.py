"""In Chromium: a link or a click ends where the user can see what it did."""

import numpy as np
from playwright.sync_api import expect

import w2v_core
from tests.browser import browser_page, choose, downloaded, needs_chromium, settle, visit
from tests.helpers import binary_vectors
from w2v_core import api

pytestmark = needs_chromium


def test_train_on_this_text_always_shows_the_form(trained, page):
    def follow_the_link():
        visit(page, "Data")
        page.get_by_role("link", name="Train on this text").click()
        expect(page.get_by_role("button", name="Start")).to_be_visible()

    page.goto("/train")
    choose(page, "All runs")
    follow_the_link()
    api.start_training(api.list_texts()[0], name="long", epochs=10_000, dim=64, sample=0)
    page.goto("/train?run=long")
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    follow_the_link()


def test_an_import_reports_in_view_and_a_dialog_outlasts_other_work(trained, topics_csv, page, tmp_path):
    (file := tmp_path / "news.bin").write_bytes(binary_vectors(list(zip("abc", np.eye(3), strict=True))))
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto("/models")
    (path := page.get_by_role("textbox", name="Path of the file")).fill(str(file))
    page.get_by_role("button", name="Import").dblclick()
    expect(page.get_by_text('Imported "news"')).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(path).to_have_value("")
    settle(page)

    page.get_by_role("button", name="Rename").first.click()
    page.get_by_label("New name").fill("half typed")
    w2v_core.train(topics_csv, name="meanwhile", dim=8, epochs=1)
    expect(page.get_by_text("meanwhile")).to_have_count(1)
    page.get_by_label("New name").press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert {one.name for one in w2v_core.list_models()} == {"topics", "half typed", "meanwhile"}


def test_a_click_straight_after_an_edit_downloads_the_new_result(trained, page):
    page.goto("/analogies?task=odd&group=ship,deck,soup")
    expect(page.get_by_text("is the odd one out")).to_be_visible()
    page.get_by_label("Words", exact=True).fill("jail, thief, oven")
    assert [line.split(",")[1] for line in downloaded(page).splitlines()[:2]] == ["word", "oven"]


def test_a_phones_menu_closes_by_its_arrow_and_after_a_choice(trained, server):
    with browser_page(server, viewport={"width": 360, "height": 700}, is_mobile=True, has_touch=True) as page:
        page.goto("/compare")
        expect(page.get_by_role("button", name="Save")).to_be_visible()
        for closer in (page.get_by_label("Collapse sidebar"), page.get_by_role("link", name="Models")):
            page.get_by_test_id("stExpandSidebarButton").tap()
            closer.tap(timeout=5000)
            expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
