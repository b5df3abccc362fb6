"""The map of every word: its layout beside openTSNE's defaults, and then as people meet it in Chromium.

python -m benchmarks.maps plots.csv googlenews.bin.gz

Needs Linux, and `chromium` on the PATH. It takes about seven minutes. Unset OPENBLAS_CORETYPE, if it is set.
"""

import os
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import openTSNE
from playwright.sync_api import Page, sync_playwright
from sklearn.neighbors import NearestNeighbors

from benchmarks.classroom import VISITORS, resident_mb
from benchmarks.measure import hardware, plots_and_vectors, print_table, run_w2v, server
from benchmarks.menu import open_from_menu
from benchmarks.visitor import Visitor
from w2v_core import Workspace, api, caching
from w2v_core.locations import PACKAGE_PARENT

TURNS = 3
MODELS = ("plots", "GoogleNews")
_CODE = "benchmark"

# Asked at every frame. A locator would look only twice a second.
DRAWN = """(share) => [...document.querySelectorAll(".st-key-map-viewer *")].some((element) => {
  const viewer = element.shadowRoot?.querySelector(".viewer")?.viewer
  return viewer?.picture && viewer.scene.share >= share
})"""
# A second of dragging, and then the wheel in to 9 times and out again. One event is sent for each frame.
_FRAMES = """async (canvas) => {
  const { viewer } = canvas.parentElement, box = canvas.getBoundingClientRect(), times = []
  const middle = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, cancelable: true }
  for (let frame = 0; frame < 210; frame++) {
    const began = performance.now()
    if (frame < 60) viewer.pan(frame < 30 ? 4 : -4, 0)
    else canvas.dispatchEvent(new WheelEvent("wheel", { ...middle, deltaY: frame < 135 ? -10 : 10 }))
    await new Promise(requestAnimationFrame)
    times.push(performance.now() - began)
  }
  return times
}"""
_WORD_ON_PAGE = """({ viewer }, row) => {
  const box = viewer.canvas.getBoundingClientRect()
  return [box.x + viewer.pixels[2 * row], box.y + viewer.pixels[2 * row + 1]]
}"""
_PAINTED = "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"


def timed(task: Callable[[], Any]) -> tuple[float, Any]:
    started = time.perf_counter()
    result = task()
    return time.perf_counter() - started, result


def forget_maps() -> None:
    caching.forget_all()
    for path in Workspace.default().models.glob("*/result/*_map.npz*"):
        path.unlink()


def layouts(name: str) -> list[object]:
    """Both are judged by scikit-learn's neighbours."""
    unit = api.load(name).unit_vectors(slice(None))
    true = NearestNeighbors(n_neighbors=10, algorithm="brute").fit(unit).kneighbors(return_distance=False)

    def kept(points: Any) -> float:
        near = NearestNeighbors(n_neighbors=10).fit(np.asarray(points)).kneighbors(return_distance=False)
        return float((true[:, :, None] == near[:, None]).any(2).mean())

    ours, theirs = [], []
    for _ in range(TURNS):
        forget_maps()
        ours.append(timed(lambda: api.map(name).points))
        theirs.append(timed(lambda: openTSNE.TSNE(n_jobs=-1).fit(unit)))
    seconds, peer = (statistics.median(one for one, _ in runs) for runs in (ours, theirs))
    share, peers_share = (statistics.median(kept(points) for _, points in runs) for runs in (ours, theirs))
    forget_maps()
    first, stored = (run_w2v(PACKAGE_PARENT, "map", name, home=Workspace.default().root) for _ in range(2))
    return [
        f"{seconds:.1f}",
        f"{peer:.1f}",
        f"{peer / seconds:.1f}x",
        f"{share:.1%}",
        f"{peers_share:.1%}",
        f"{share / peers_share:.0%}",
        f"{first.wall_seconds:.1f}, then {stored.wall_seconds:.1f}",
    ]


def opened(page: Page, name: str) -> list[float]:
    """The seconds from a click on Map in the menu to a picture, and to the settled one."""
    page.goto(f"/analogies?model={name}")
    page.locator(".w2v-heading").first.wait_for()
    page.wait_for_timeout(1500)
    started, seconds = time.perf_counter(), []
    open_from_menu(page, "Map")
    for share in (0, 1):
        page.wait_for_function(DRAWN, arg=share)
        seconds.append(time.perf_counter() - started)
    return seconds


def in_browser(name: str) -> list[object]:
    forget_maps()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        with server() as (address, _):
            first, settled = opened(browser.new_page(base_url=address), name)
        with server() as (address, _):
            stored = opened(page := browser.new_page(base_url=address), name)[1]
            frames, clicks = [], []
            for width, height in ((1280, 720), (1920, 1080)):
                page.set_viewport_size({"width": width, "height": height})
                page.wait_for_timeout(1000)
                times = page.locator(".viewer canvas").evaluate(_FRAMES)
                frames.append("{:.0f} and {:.0f}".format(*np.quantile(times, [0.5, 0.95])))
            for row in range(500, 5000, 300):
                place, started = page.locator(".viewer").evaluate(_WORD_ON_PAGE, row), time.perf_counter()
                page.mouse.click(*place)
                page.evaluate(_PAINTED)
                if page.locator(".panel").is_visible():  # else it was under a region's name
                    clicks.append(time.perf_counter() - started)
                for key in ("Escape", "0"):
                    page.keyboard.press(key)
                page.wait_for_timeout(1200)
    return [f"{first:.1f}", f"{settled:.1f}", f"{stored:.2f}", *frames, f"{statistics.median(clicks):.2f}"]


def in_class(name: str) -> list[object]:
    """All open it in the same instant, before it has been laid out; and again once it is stored."""
    forget_maps()
    os.environ[api.CODE_VARIABLE] = _CODE
    with server("--classroom", "--address=127.0.0.1") as (address, pid), ExitStack() as stack:
        visitors = [stack.enter_context(Visitor(address, _CODE)) for _ in range(VISITORS)]
        visitors[0].open("analogies", model=name)

        def all_open() -> float:
            with ThreadPoolExecutor(VISITORS) as pool:
                return timed(lambda: list(pool.map(lambda one: one.open("map", model=name), visitors)))[0]

        started, first = time.perf_counter(), all_open()
        while not any(Workspace.default().models.glob("*/result/word_map.npz.manifest.json")):
            time.sleep(0.1)
        settled = time.perf_counter() - started
        del os.environ[api.CODE_VARIABLE]
        return [f"{first:.1f}", f"{settled:.1f}", f"{all_open():.1f}", resident_mb(pid)]


FIGURES: dict[Callable[[str], list[object]], list[str]] = {
    layouts: [
        "Layout, regions and lists, s",
        "openTSNE's defaults, on all cores, s",
        "Speed over openTSNE",
        "True neighbours kept",
        "The same for openTSNE",
        "Ours, of openTSNE's",
        "`w2v map`, s",
    ],
    in_browser: [
        "The first picture, s",
        "Settled, s",
        "Opening the stored map on a new server, s",
        "A frame at 1280x720, ms: median and 95th percentile",
        "The same at 1920x1080",
        "A click to its neighbours, s",
    ],
    in_class: [
        f"{VISITORS} visitors at once: the last one's first picture, s",
        "Their one layout is stored, s",
        "The last one's stored map, s",
        "Server's MB",
    ],
}


def main(file: Path, vectors: Path) -> None:
    api.train(file, name=MODELS[0], device="cpu")
    api.import_vectors(vectors, name=MODELS[1])
    rows = [row for measure, names in FIGURES.items() for row in zip(names, *map(measure, MODELS), strict=True)]
    print(hardware(), end="\n\n")
    print_table(["", *(f"{name}, {len(api.load(name)):,} words" for name in MODELS)], rows)


if __name__ == "__main__":
    plots, pretrained = plots_and_vectors(__doc__)
    with tempfile.TemporaryDirectory() as home:
        os.environ["W2V_HOME"] = home
        main(plots, pretrained)
