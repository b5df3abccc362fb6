"""A real server on loopback, and Chromium to use it."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.menu import open_from_menu
from tests.helpers import ROOT, wait_for
from w2v_core.workspace import models
from w2v_core.workspace.entry import Entry
from w2v_core.workspace.jobs import control, queue

CHROMIUM = os.environ.get("W2V_BROWSER") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="no Chromium on the PATH or in W2V_BROWSER"
)
MARKUP = "![x](/leak.png) <i>a</i> __b__ :smile: www.a.test $x$"
expect.set_options(timeout=60_000)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running_app(workspace, *flags, **process_options):
    port = free_port()
    command = [sys.executable, "-m", "w2v_core", "app", "--port", str(port), "--no-browser", *flags]
    with subprocess.Popen(command, **{"cwd": ROOT} | process_options) as process:
        try:
            wait_for(lambda: listening(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()
            welcome = [Entry(workspace, folder) for folder in workspace.lessons.glob("welcome")]
            for entry in [
                *models.entries(workspace),
                *models.sweeps_in(workspace),
                *queue.waiting(workspace),
                *welcome,
            ]:
                control.stop(entry)


@contextmanager
def browser_page(server, **options):
    """Fails the test if the page asks for anything but the server's own files, or if a script of its fails."""
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    stray, faults = [], []

    def check(route):
        url = route.request.url
        if url.startswith(server) and "leak" not in urlsplit(url).path:
            route.continue_()
        else:
            stray.append(url)
            route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)
        page = browser.new_context(base_url=server, **{"viewport": {"width": 1280, "height": 900}} | options).new_page()
        page.set_default_timeout(60_000)
        page.route("**/*", check)
        page.on("pageerror", faults.append)
        yield page
        expect(page.get_by_test_id("stException")).to_have_count(0)
        browser.close()
    assert stray == [] and faults == []


def settle(page):
    page.wait_for_timeout(500)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def visit(page, name):
    open_from_menu(page, name)
    expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()
    settle(page)


def enter(page, label, value):
    page.locator(f'input[aria-label="{label}"]').fill(str(value))
    page.keyboard.press("Enter")
    settle(page)


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).click()
    settle(page)


def downloaded(page, button="CSV"):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).first.click()
    return download.value.path().read_text(encoding="utf-8-sig")
