"""Opening the app's pages without a browser."""

import json
from pathlib import Path

from streamlit.testing.v1 import AppTest

from w2v_core.ui import downloads

_HERE = Path(__file__).resolve().parent


def open_page(name, **query):
    app = AppTest.from_file(_HERE / "app_script.py", default_timeout=120)
    if name != "home":  # which would start training on the sample
        app.switch_page(str(_HERE.parent / "pages" / f"{name}.py"))
    app.query_params.update(query)
    return rerun(app)


def rerun(app_or_widget):
    app = app_or_widget.run()
    assert not app.exception
    return app


def labelled(elements, label):
    return next(element for element in elements if element.label == label)


def plain(elements):
    """The elements' text, without the escapes that keep Markdown from acting."""
    return " ".join(element.value for element in elements).replace("\\", "")


def markup(app):
    """The page's own HTML, with that of its clickable tables."""
    clickable = (json.loads(element.proto.json) for element in app.get("bidi_component") if element.proto.json)
    return "".join([*(element.proto.body for element in app.get("html")), *clickable])


def scene(app):
    """What the viewer of large maps was given."""
    return json.loads(app.get("bidi_component")[0].proto.bytes)


def pin(app, note=""):
    labelled(app.text_input, "Note").set_value(note)
    return rerun(labelled(app.button, "Pin to the report").click())


def press(app, label):
    return rerun(labelled(app.button, label).click())


def download(app, label):
    """The bytes that this button gives."""
    before = set(downloads.waiting)
    press(app, label)
    (ticket,) = set(downloads.waiting) - before
    return downloads.waiting[ticket].content
