"""The main job in Chromium, against a real server on loopback."""

import re
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import MARKUP, enter, needs_chromium, visit
from tests.helpers import TOPICS, binary_vectors, wait_for
from w2v_core.workspace import models

pytestmark = needs_chromium


def test_from_a_csv_to_a_comparison(page, workspace, topics_csv, tmp_path):
    page.goto("/data")  # a cold deep link: the server's first visit
    expect(page.get_by_test_id("stTopNavLink")).to_have_count(4)
    page.locator("input[type=file]").set_input_files(topics_csv)
    expect(page.get_by_test_id("stMetric").filter(has_text="Tokens")).to_contain_text("10,000")

    visit(page, "Train")
    expect(page.get_by_text("words on the")).to_be_visible()
    for label, value in {
        "Epochs": 10_000,
        "Subsampling": 0,
        "Window": 20,
        "Dimensions": 512,
        "Model name": MARKUP,
    }.items():
        enter(page, label, value)
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_test_id("stMetric").filter(has_text="Mean loss")).to_contain_text(re.compile(r"\d\.\d{3}"))

    def reports():
        return models.find(workspace, MARKUP).curve[-1].seconds

    chart = page.locator(".st-key-chart-loss_chart canvas").first.element_handle()
    before = reports()
    wait_for(lambda: reports() > before + 3)
    assert chart.evaluate("canvas => canvas.isConnected"), "the chart was redrawn from scratch, which flickers"

    page.reload()
    expect(page.get_by_text("Training at")).to_be_visible()
    enter(page, "Words to watch", "Ship")
    expect(page.locator(".w2v-list .w2v-word").first).to_have_text(re.compile("|".join(TOPICS[2])))
    visit(page, "Models")
    visit(page, "Train")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("Stopped and saved")).to_be_visible()

    visit(page, "Map")
    expect(page.locator(".about")).to_contain_text(f"26 words of {MARKUP}")
    enter(page, "Find a word", "police")
    expect(page.locator(".panel header")).to_contain_text("police is nearest to")

    visit(page, "Models")
    expect(page.locator("strong", has_text="leak")).to_have_text(MARKUP)
    (tmp_path / "news.bin").write_bytes(binary_vectors([("beautiful", [1, 0]), ("lovely", [3, 4]), ("</s>", [0, 1])]))
    page.locator('input[aria-label="Path of the file on this machine"]').fill(str(tmp_path / "news.bin"))
    page.get_by_test_id("stFormSubmitButton").get_by_role("button").click()
    expect(page.get_by_role("dialog")).to_contain_text("3 words, 2 dimensions")
    page.get_by_role("dialog").get_by_label("Close", exact=True).click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_text("3 words, 2 dimensions, from news.bin")).to_be_visible()

    visit(page, "Compare")
    theirs = page.locator(".w2v-list").nth(1)
    expect(theirs.locator(".w2v-marked")).to_contain_text(["lovely0.60"])
    page.get_by_text("Whole vocabularies").click()
    expect(theirs).to_contain_text("</s>")
    enter(page, "Word", "practicalnlp")
    expect(page.get_by_test_id("stAlert").first).to_contain_text(f'"practicalnlp" is not in {MARKUP}')
    page.reload()  # the URL holds the view
    expect(page.get_by_test_id("stAlert")).to_have_count(2)
    expect(page.get_by_test_id("stAlert").locator("a, img, i")).to_have_count(0)

    visit(page, "Models")
    page.get_by_role("button", name="Export").first.click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Word2vec text").click()
    assert download.value.path().read_text().startswith("3 2\nbeautiful 1.0 0.0\n")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Delete").first.click()
    page.get_by_role("button", name="Delete for good").click()
    wait_for(lambda: [entry.name for entry in models.entries(workspace)] == [MARKUP])


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's table of sockets")
def test_the_server_listens_on_loopback_only(server):
    port = f":{urlsplit(server).port:04X}"
    with open("/proc/net/tcp") as table:
        listening = [row[1] for row in map(str.split, table) if row[1].endswith(port) and row[3] == "0A"]
    assert listening == [f"0100007F{port}"]
