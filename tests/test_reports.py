"""Pins, the report, and figures for paper."""

import base64
import io
import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import w2v_core
from tests.browser import MARKUP
from tests.helpers import w2v
from tests.pages import labelled, open_page, pin, plain, rerun
from w2v_core import UserError, api
from w2v_core.ui import figures, saving
from w2v_core.ui.printing import Printable
from w2v_core.ui.printing.paper import printed
from w2v_core.workspace import pins


def words_of(svg):
    return " ".join(" ".join(ElementTree.fromstring(svg).itertext()).split())


def assert_fit_for_print(png):
    pixels = np.array((picture := Image.open(io.BytesIO(png))).convert("L"))
    assert picture.width >= 2000 and round(picture.info["dpi"][0]) == 300
    assert pixels[20:-20, 20:-20].min() < 100  # there is ink
    pixels[20:-20, 20:-20] = 255
    assert pixels.min() == 255  # and none at an edge


def test_every_figure_has_its_title_and_model_and_nothing_at_its_edges(topics_csv, monkeypatch):
    for name in ("first $a$", "second"):
        w2v_core.train(topics_csv, name=name, dim=16, epochs=5, sample=0, seed=len(name))
    w2v_core.sweep(topics_csv, name="one", vary={"window": [2, 3]}, seeds=2, predict="Year", epochs=1, dim=8)
    lists = {
        f"list_0_{at}": words for at, words in enumerate(["ship, deck", "soup, oven", "storm, anchor", "bread, butter"])
    }
    views = [
        ("train", {"run": "first $a$"}, 2),
        ("train", {"run": "one"}, 2),
        ("data", {}, 1),
        ("compare", {"word": "ship"}, 1),
        ("compare", {"view": "models"}, 1),
        ("analogies", {"sum": "ship - deck + soup"}, 2),
        ("analogies", {"task": "axes", "across": "ship - soup", "up": "jail - pretty"}, 2),
        ("analogies", {"task": "bias", **lists}, 2),
        ("groups", {"ask": "bias", **lists}, 1),
        ("words", {"about": "time", "word": "ship", "towards": "storm"}, 1),
        ("map", {"show": "chosen", "find": "ship"}, 1),
        ("map", {"show": "chosen", "method": "pca3"}, 1),
        ("learn", {"lesson": "3"}, 3),
    ]
    for page, query, count in views:
        monkeypatch.setattr(saving, "_downloads", lambda figure, to=(offered := []): to.append(figure))
        app = open_page(page, model="first $a$", **query)
        assert len(offered) == count and not app.error, (page, query)
        for figure in offered:
            assert_fit_for_print(figure.file("png"))
            text = words_of(figure.file("svg"))
            assert figure.title in text and all(name in text for name in figure.models)
            assert bool(figure.models) == (page not in ("data", "learn"))


def test_words_stay_text_in_a_figure_however_long():
    words = ["</s>", "a&b", "$x^2$", "x" * 90, "nul\x00", "東京"]
    figure = figures.word_figure(words, np.arange(12.0).reshape(6, 2) ** 2 % 7, (520, 380), color="#2b8fd0")
    printable = Printable(MARKUP * 4, [MARKUP], lambda: figure)
    text = words_of(printable.file("svg"))
    assert all(word.replace("\0", "\ufffd") in text for word in words) and MARKUP in text
    assert_fit_for_print(printable.file("png"))


def test_a_report_has_figures_tables_passages_notes_and_methods_and_outlives_the_model(trained, tmp_path):
    pin(open_page("words", word="ship", about="time"), "<script>first</script>")
    pin(open_page("words", word="ship", about="passages"), "second")
    methods, passage = w2v_core.methods(trained), w2v_core.passages(trained, "ship", 1).passages[0]
    nearest = w2v_core.neighbours(trained, "ship")[0]
    w2v_core.delete(trained)
    out = tmp_path / "r.html"
    assert json.loads(w2v("report", out, "--title", "A & B", "--json").stdout)["pins"] == 2
    page = out.read_text(encoding="utf-8")
    assert "<h1>A &amp; B</h1>" in page and "&lt;script&gt;first" in page and "<script" not in page
    assert passage.document in page and f"{nearest.similarity:.2f}" in page and "why?" not in page
    assert page.count(re.search("Fingerprint.*", methods)[0]) == 1
    (figure,) = re.findall(r'src="data:image/svg\+xml;base64,([^"]+)', page)
    assert "Model: topics" in words_of(base64.b64decode(figure))
    assert all(link.startswith("data:") for link in re.findall(r'(?:src|href)="([^"]*)', page))


def test_pins_are_noted_moved_and_removed_on_their_page(trained, workspace):
    def titles():
        return [one.title.split()[-1] for one in api.list_pins(workspace=workspace)]

    for word in ("ship", "soup", "jail"):
        pin(open_page("words", word=word, about="passages"))
    app = rerun([one for one in open_page("report").button if one.label == "Move up"][2].click())
    assert titles() == ["ship", "jail", "soup"]
    rerun(app.text_area[0].set_value("later"))
    assert api.list_pins(workspace=workspace)[0].note == "later"
    rerun(labelled(app.button, "Remove the pin and its note").click())
    assert titles() == ["jail", "soup"]


def test_a_full_or_damaged_report_says_so(trained, workspace, monkeypatch, tmp_path):
    with pytest.raises(UserError, match="Nothing is pinned"):
        w2v_core.report(tmp_path / "r.html")
    monkeypatch.setattr(pins, "MOST_PINS", 2)
    apps = [pin(open_page("words", word=word), "my note") for word in ("ship", "soup", "jail")]
    assert "holds up to 2 pins" in plain(apps[2].error) and labelled(apps[2].text_input, "Note").value == "my note"
    next(workspace.pins.glob("*/record.json")).write_text("{")
    app = open_page("report")
    assert "damaged" in plain(app.warning) and len(app.header) == 1


def test_a_chart_is_printed_though_one_of_its_series_is_empty():
    series = [{"type": "line", "name": "Best", "data": [[1, 2], [2, 3]]}, {"type": "scatter", "data": []}]
    chart = {"series": series, "xAxis": {"type": "value", "name": "Trial"}, "yAxis": {"type": "value"}}
    assert "Trial" in words_of(printed(chart, "", "", "svg"))
