"""The app of some checkout, and Chromium to use it."""

import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.measure import server
from benchmarks.menu import open_from_menu

PAUSE_MS = 3000  # in which a user finds the next button
_PATIENCE_MS = 400_000
_POLL_MS = 20
_CURVE = r"/Mean loss\s*\d/.test(document.body.textContent) && document.querySelector('canvas')"
_IDLE = "document.querySelector('[data-test-script-state=notRunning]')"


class App:
    def __init__(self, page: Page, pid: int) -> None:
        self.page, self._pid = page, pid

    def timed(self, action: Callable[[], object], until: str) -> float:
        """`until` is JavaScript. A page that shows an error ends the benchmark."""
        started = time.perf_counter()
        action()
        failed = "document.querySelector('[data-testid=stException], [data-testid=stAlertContentError]')"
        self.page.wait_for_function(f"({until}) || {failed}", polling=_POLL_MS)
        seconds = time.perf_counter() - started
        assert not self.page.evaluate(f"!!{failed}"), self.page.inner_text("body")
        return seconds

    def open(self, link: str, until: str) -> float:
        return self.timed(lambda: self.page.goto(link), until)

    def upload(self, file: Path) -> float:
        """Until its counts are shown."""
        self.open("/data", shows("Distinct words"))
        self.page.wait_for_timeout(PAUSE_MS)
        self.page.evaluate("document.querySelector('[data-testid=stFileUploader]').dataset.before = 1")
        stored = "!document.querySelector('[data-before]')"  # the box is replaced once the file is stored
        return self.timed(
            lambda: self.page.locator("input[type=file]").set_input_files(file),
            f"{stored} && {shows('Distinct words')}",
        )

    def start(self, pause_ms: int = PAUSE_MS, until: str = _CURVE) -> float:
        """On Train, from the click."""
        (button := self.page.get_by_role("button", name="Start")).wait_for()
        self.page.wait_for_function(shows("of training"), polling=_POLL_MS)
        self.page.wait_for_timeout(pause_ms)
        return self.timed(button.click, until)

    def menu(self, name: str) -> None:
        open_from_menu(self.page, name)

    def resident_gb(self) -> float:
        """Of the server and its children, added up. What they share is counted twice."""
        size = 0
        for path in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError):
                fields = dict(re.findall(r"(\w+):\s+(\d+)", path.read_text()))
                size += int(fields.get("VmRSS", 0)) * (str(self._pid) in (fields["Pid"], fields["PPid"]))
        return size * 1024 / 1e9


def shows(pattern: str) -> str:
    """JavaScript for: the page's script has ended, and its text matches."""
    return f"{_IDLE} && /{pattern}/.test(document.body.textContent)"


@contextmanager
def app_of(checkout: Path, home: Path, **variables: str) -> Iterator[App]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with server(checkout=checkout, W2V_HOME=str(home), **variables) as (address, pid):
            page = browser.new_page(base_url=address, viewport={"width": 1280, "height": 720})
            page.set_default_timeout(_PATIENCE_MS)
            yield App(page, pid)
            browser.close()
