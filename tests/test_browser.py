"""The main job in Chromium, against a real server on loopback."""

import os
import re
import shutil
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.helpers import ROOT, TOPICS, binary_vectors, wait_for
from w2v_core.workspace import models

CHROMIUM = os.environ.get("W2V_BROWSER") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="no Chromium on the PATH or in W2V_BROWSER"
)
MARKUP = "![x](/leak.png) <i>a</i> __b__ :smile: www.a.test $x$"
expect.set_options(timeout=60_000)


@pytest.fixture
def server(workspace):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]

    def listening():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    command = [sys.executable, "-m", "w2v_core", "app", "--port", str(port)]
    with subprocess.Popen(command, cwd=ROOT, env={**os.environ, "STREAMLIT_SERVER_HEADLESS": "true"}) as process:
        try:
            wait_for(listening)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()
            for entry in models.entries(workspace):
                entry.request_stop()


@pytest.fixture
def page(server):
    """Fails the test if the page asks for anything but the server's own files."""
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    stray = []

    def check(route):
        url = route.request.url
        if url.startswith(server) and "leak" not in urlsplit(url).path:
            route.continue_()
        else:
            stray.append(url)
            route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)
        page = browser.new_page(base_url=server, viewport={"width": 1280, "height": 900})
        page.set_default_timeout(60_000)
        page.route("**/*", check)
        yield page
        expect(page.get_by_test_id("stException")).to_have_count(0)
        browser.close()
    assert stray == []


def settle(page):
    page.wait_for_timeout(500)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def visit(page, name):
    page.get_by_test_id("stTopNavLink").filter(has_text=name).click()
    expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()
    settle(page)


def enter(page, label, value):
    page.locator(f'input[aria-label="{label}"]').fill(str(value))
    page.keyboard.press("Enter")
    settle(page)


def test_from_a_csv_to_a_comparison(page, workspace, topics_csv, tmp_path):
    page.goto("/data")  # a cold deep link: the server's first visit
    expect(page.get_by_test_id("stTopNavLink")).to_have_count(6)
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

    chart = page.locator(".st-key-loss_chart canvas").first.element_handle()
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
    expect(page.locator(".textpoint")).to_have_count(26)
    enter(page, "Find a word", "police")
    expect(page.locator(".annotation-text")).to_have_count(11)
    expect(page.locator(".annotation-text").first).to_have_text("police")

    visit(page, "Models")
    expect(page.locator("strong", has_text="leak")).to_have_text(MARKUP)
    (tmp_path / "news.bin").write_bytes(binary_vectors([("beautiful", [1, 0]), ("lovely", [3, 4]), ("</s>", [0, 1])]))
    page.locator('input[aria-label="Path of the file on this machine"]').fill(str(tmp_path / "news.bin"))
    page.get_by_test_id("stFormSubmitButton").get_by_role("button").click()
    expect(page.get_by_text('Imported "news"')).to_be_visible()

    visit(page, "Compare")
    theirs = page.locator(".w2v-list").nth(1)
    expect(theirs.locator(".w2v-shared")).to_contain_text(["lovelyin both0.6000"])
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
