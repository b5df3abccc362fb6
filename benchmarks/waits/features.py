"""Each feature's first answer. The page, the command and the notebook each have a workspace of their own."""

import json
import shlex
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.maps import DRAWN
from benchmarks.measure import print_table, run_python, run_w2v
from benchmarks.waits.browsing import PAUSE_MS, App, app_of, shows
from w2v_core.locations import PACKAGE_PARENT

_LARGEST_UPLOAD = 500 * 2**20
_IDLE_MS = 5000
_REST_SECONDS = 30
_MEMORY = "GB: the app afterwards; the peak"


class Feature(NamedTuple):
    label: str
    command: str
    call: str
    link: str = ""  # those without one take more than a link
    shown: str = ""  # when its answer is there


# FILE is the text and YEAR its column of years. M is the model of that text, and N one with another seed.
FEATURES = [
    Feature("Read the text", "inspect FILE", "inspect(FILE)"),
    Feature("Train", "train FILE --name M", "train(FILE, name=M)"),
    Feature(
        "Sweep two Quick runs",
        "sweep FILE --name S --preset quick --vary window=2,5 --seeds 1",
        "sweep(FILE, name='S', preset='quick', vary={'window': [2, 5]}, seeds=1)",
    ),
    Feature("Train Quick", "train FILE --name N --preset quick", "train(FILE, name=N, preset='quick')"),
    Feature("Table of runs", "runs", "list_runs()", "train?runs=table", "Tick runs"),
    Feature("Compare a word", "compare M N war", "compare(M, N, 'war')", "compare?word=war", "on both lists"),
    Feature("Whole models", "compare M N", "compare(M, N)", "compare?view=models", "least alike"),
    Feature("Scorecard", "evaluate M N", "evaluate(M, N)", "compare?view=scores", " leads "),
    Feature("Why?", "why M war peace", "why(M, 'war', 'peace')"),
    Feature("Senses", "senses M right", "senses(M, 'right')", "words?word=right", "Number of senses"),
    Feature("Passages", "passages M war", "passages(M, 'war')", "words?word=war&about=passages", "All as CSV"),
    Feature("Over time", "trend M war", "trend(M, 'war')", "words?word=war&about=time", "million"),
    Feature("Find documents", "search M war", "search(M, 'war')", "words?word=war&about=documents", "Near some"),
    Feature(
        "Groups",
        "differences M --by YEAR --at 1970",
        "differences(M, YEAR, at=1970)",
        "groups?",
        "are used differently",
    ),
    Feature("Analogy", "analogy M king-man+woman", "analogy(M, 'king - man + woman')", "analogies?", "Cosine"),
    Feature("WEAT", "weat M", "weat(M)", "analogies?task=bias", "[Ee]ffect size"),
    Feature("Map of every word", "map M", "map(M)"),
    Feature("Export", "export M OUT", "export(M, OUT)"),
    Feature("Import", "import OUT --name I", "import_vectors(OUT, name='I')"),
    Feature("Pack, with the text", "pack M ZIP", "pack(M, ZIP)"),
]


def run(texts: Mapping[str, Path]) -> None:
    columns: dict[str, dict[str, str]] = {}
    for name, text in texts.items():
        ways = []
        for way in (_on_pages, _by_command, _in_a_notebook):
            with tempfile.TemporaryDirectory() as folder:
                ways.append(dict(way(text, Path(folder))))
                print(name, ways[-1], file=sys.stderr)
        labels = dict.fromkeys([*ways[2], *ways[1], *ways[0]])
        columns[name] = {one: " / ".join(f"{way[one]:.1f}" if one in way else "–" for way in ways) for one in labels}
    if columns:
        rows = [[label, *(cells[label] for cells in columns.values())] for label in next(iter(columns.values()))]
        print_table(["Seconds: page / command / notebook", *columns], rows)


def _names(text: Path, scratch: Path) -> dict[str, str]:
    with text.open(encoding="utf-8") as file:
        year = next(name for name in file.readline().strip().split(",") if "year" in name.lower())
    files = {"FILE": text, "OUT": scratch / "vectors.bin", "ZIP": scratch / "pack.zip"}
    return {"YEAR": year, "M": "M", "N": "N"} | {name: str(path) for name, path in files.items()}


def _by_command(text: Path, scratch: Path) -> Iterator[tuple[str, float]]:
    names, peak = _names(text, scratch), 0.0
    for feature in FEATURES:
        words = (names.get(word, word) for word in shlex.split(feature.command))
        done = run_w2v(PACKAGE_PARENT, *words, home=scratch / "home")
        peak = max(peak, done.peak_gb)
        yield feature.label, done.wall_seconds
    yield _MEMORY, peak


def _in_a_notebook(text: Path, scratch: Path) -> Iterator[tuple[str, float]]:
    """One Python process makes the calls in turn, as a notebook's kernel does."""
    done = run_python("-m", __name__, json.dumps(_names(text, scratch)), home=scratch / "home")
    yield from done.result.items()
    yield _MEMORY, done.peak_gb


def _on_pages(text: Path, scratch: Path) -> Iterator[tuple[str, float]]:
    """From a link, which also loads the app into the browser; or from a click."""
    with app_of(PACKAGE_PARENT, home := scratch / "home", W2V_REST_SECONDS=str(_REST_SECONDS)) as app:
        if text.stat().st_size < _LARGEST_UPLOAD:
            yield "Read the text", app.upload(text)
        else:
            run_w2v(PACKAGE_PARENT, "inspect", text, home=home)
        for label, query, name in (
            ("Train", {"preset": "balanced"}, "M"),
            ("Sweep two Quick runs", {"preset": "quick", "mode": "sweep", "values_window": "2, 5", "seeds": 1}, "S"),
            ("Train Quick", {"preset": "quick"}, "N"),
        ):
            app.page.goto(f"/train?{urlencode(query)}")
            (box := app.page.locator('input[aria-label$=" name"]')).fill(name)
            box.press("Enter")
            yield label, app.start(until=f"location.search.includes('run={name}') && {shows('Finished')}")
        app.page.wait_for_timeout(PAUSE_MS)
        for feature in filter(lambda feature: feature.link, FEATURES):
            yield feature.label, app.open(f"/{feature.link}&model=M&other=N", shows(feature.shown))
        yield from _by_clicks(app, scratch)
        app.page.wait_for_timeout(_IDLE_MS)
        yield _MEMORY, app.resident_gb()
        app.page.wait_for_timeout(1000 * _REST_SECONDS)
        yield "GB, once the app rests", app.resident_gb()


def _by_clicks(app: App, scratch: Path) -> Iterator[tuple[str, float]]:
    page = app.page
    app.open("/compare?model=M&other=N&word=war", shows("on both lists"))
    page.get_by_role("button", name="Save").click()
    yield "A figure for print", _download(app, "PNG", scratch / "figure.png")
    yield "Pin", app.timed(page.get_by_role("button", name="Pin to the report").click, shows("Pinned:"))
    page.keyboard.press("Escape")
    yield "Why?", app.timed(page.get_by_role("button", name="why?").first.click, shows("The model predicts"))
    yield "Map of every word", app.open("/map?model=M", f"({DRAWN})(1)")
    app.open("/models", shows("Export"))
    page.get_by_role("button", name="Pack").last.click()
    page.get_by_text("Whoever gets the file").wait_for()
    yield "Pack, with the text", _download(app, "Download", scratch / "pack.zip")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Export").last.click()
    yield "Export", _download(app, "Word2vec binary", out := scratch / "vectors.bin")
    page.keyboard.press("Escape")
    page.locator("input[type=file]").set_input_files(out)
    page.wait_for_timeout(PAUSE_MS)
    yield "Import", app.timed(page.get_by_role("button", name="Import").last.click, shows("dimensions, from"))


def _download(app: App, button: str, path: Path) -> float:
    started = time.perf_counter()
    with app.page.expect_download() as download:
        app.page.get_by_role("button", name=button).last.click()
    download.value.save_as(path)
    return time.perf_counter() - started


if __name__ == "__main__":
    import w2v_core

    seconds, names = {}, json.loads(sys.argv[1]) | {"w2v_core": w2v_core}
    for one in FEATURES:
        began = time.perf_counter()
        eval(f"w2v_core.{one.call}", names)  # the calls are the constants above
        seconds[one.label] = time.perf_counter() - began
    print(json.dumps(seconds))
