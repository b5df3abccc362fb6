"""No two elements can have one key. `ui/keys.py` makes that so, as long as every page goes through it."""

import ast
import re
from collections import defaultdict
from itertools import combinations

from streamlit.testing.v1 import AppTest

from tests.helpers import ROOT
from w2v_core.api import DECLARED
from w2v_core.ui.text import with_labels

PAGE_FILES = [ROOT / "app.py", *ROOT.glob("pages/*.py"), *(ROOT / "w2v_core" / "ui").rglob("*.py")]
# Where the key stands among the arguments of `state`'s widgets.
CHOICES = {"view": 0, "select": 1, "number": 1, "several": 1, "some": 1, "typed": 1, "typed_lines": 1}
# These follow the visitor from view to view, in widgets of one kind.
SHARED = {"word", "names", "lesson", "page", "given"}


def calls():
    for path in PAGE_FILES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                yield path.name, ast.unparse(node.func), node


def key_argument(call):
    return next((keyword.value for keyword in call.keywords if keyword.arg == "key"), None)


def test_buttons_downloads_and_dialogs_are_each_made_in_one_place():
    places = defaultdict(set)
    for file, function, _ in calls():
        if re.fullmatch(r"(?!tables|downloads).+\.(button|download_button|dialog|fragment)", function):
            places[function].add(file)
    assert places == {"st.button": {"actions.py"}, "st.dialog": {"dialogs.py"}, "st.fragment": {"work.py"}}


def test_what_is_no_choice_gets_its_key_from_the_one_source():
    keyed = [
        (file, ast.unparse(key))
        for file, function, call in calls()
        if re.search(r"\.(container|popover|expander|form|\w+_chart)$|^(component|viewer|fetcher)$", function)
        if (key := call.args[0] if function.endswith(".form") else key_argument(call))
    ]
    assert len(keyed) > 30
    indirect = [(file, key) for file, key in keyed if not key.startswith("keys.")]
    assert {key for _, key in indirect} == {"key"}
    for file, _ in indirect:
        assert any("key = keys.unique(" in path.read_text() for path in PAGE_FILES if path.name == file), file


def test_each_choice_has_a_name_of_its_own():
    choices = []
    for file, function, call in calls():
        module, _, name = function.rpartition(".")
        key = call.args[CHOICES[name]] if module == "state" and name in CHOICES else key_argument(call)
        if isinstance(key, ast.Constant | ast.JoinedStr):
            parts = key.values if isinstance(key, ast.JoinedStr) else [key]
            choices.append((file, "".join(part.value if isinstance(part, ast.Constant) else "*" for part in parts)))
    assert len(choices) > 80 and not any(":" in key for _, key in choices)
    twice = {(a, b) for a, b in combinations(choices, 2) if a[1] == b[1] and a[1] not in SHARED and a[1][0] != "*"}
    assert twice == set()


def drawn_twice():
    from w2v_core.ui import keys, tables
    from w2v_core.ui.actions import button

    with keys.page_run():
        for _ in range(2):
            button("Same")
            tables.csv_button("same", list)
            tables.show("<p>same</p>", "same")


def test_the_same_element_can_be_drawn_twice():
    app = AppTest.from_function(drawn_twice, default_timeout=60).run()
    assert not app.exception and [one.label for one in app.button] == ["Same", "CSV"] * 2


def test_a_page_has_a_label_for_every_keyword_that_a_message_names():
    keywords = set()
    for path in (ROOT / "w2v_core").rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
                keywords.update(re.findall(r"`(\w+)`", node.value))
            elif isinstance(node, ast.Call) and ast.unparse(node.func) == "check_count":
                keywords.update(argument.value for argument in node.args[:1] if isinstance(argument, ast.Constant))
    assert {"limit", "step", "min_count"} < keywords
    only_in_a_terminal = {"public_url", "stop_words"}
    assert {word for word in keywords - only_in_a_terminal if "`" in with_labels(f"`{word}`")} == set()
    assert with_labels("Lower `min_count`.") == f"Lower “{DECLARED['min_count'].spec.label}”."
