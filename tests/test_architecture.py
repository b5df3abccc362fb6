import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from tests.helpers import ROOT

# Each may import only those before it.
LAYERS = ["storage", "corpus", "training", "vectors", "analysis", "reports", "workspace", "lessons", "api", "ui"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_flow_one_way(layer):
    later = (
        "streamlit",
        *(f"w2v_core.{name}" for name in [*LAYERS[LAYERS.index(layer) + 1 :], "cli"]),
    )
    files = list((ROOT / "w2v_core" / layer).rglob("*.py"))
    assert len(files) > 1
    assert [(path.name, name) for path in files for name in imports(path) if name.startswith(later)] == []


@pytest.mark.parametrize("front", ["ui", "cli"])
def test_pages_and_commands_come_in_only_by_the_api(front):
    files = list((ROOT / "w2v_core" / front).rglob("*.py"))
    files += [ROOT / "app.py", *ROOT.glob("pages/*.py")] if front == "ui" else []
    allowed = {"api", front, "errors", "formatting", "garbage", "locations", "spreadsheet", "version"}
    names = [(path.name, name) for path in files for name in imports(path) if name.startswith("w2v_core")]
    assert len(names) > 20
    assert [(file, name) for file, name in names if [*name.split("."), ""][1] not in allowed] == []
    # Nor by way of the API's own modules, or of what its results keep to themselves.
    inner = r"w2v_core\.api\.(?!lessons\.)\w+\."
    assert [(file, name) for file, name in names if re.match(inner, name)] == []
    private = [
        (path.name, node.attr)
        for path in files
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr) and getattr(node.value, "id", "") != "self"
    ]
    assert private == []


def test_a_wheel_asks_for_every_library_that_the_lab_imports():
    def tidy(name):
        return re.split("[<>=]", name)[0].lower().replace("_", "-")

    asked = set(map(tidy, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]))
    modules = {name.split(".")[0] for path in (ROOT / "w2v_core").rglob("*.py") for name in imports(path)}
    owners = packages_distributions()
    used = {tidy(owners[name][0]) for name in modules - sys.stdlib_module_names - {"w2v_core"}}
    assert len(used) > 20 and used - asked <= {"llvmlite"}  # Numba pins its own


def test_nothing_private_of_gensims_is_imported():
    names = [name for path in (ROOT / "w2v_core").rglob("*.py") for name in imports(path) if name.startswith("gensim")]
    assert names and [name for name in names if "._" in name] == []


def loaded_by(code):
    script = f"{code}\nimport sys; print(*sys.modules)"
    return set(
        subprocess.run(
            [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
        ).stdout.split()
    )


def test_help_loads_nothing_heavy():
    loaded = loaded_by("from w2v_core.cli import w2v; w2v.main(['--help'], standalone_mode=False)")
    assert "w2v_core.cli" in loaded
    assert not loaded & {"torch", "numpy", "streamlit", "gensim", "pyarrow"}


def test_no_page_loads_torch_or_gensim(trained):
    pages = "\n".join(f"open_page({path.stem!r})" for path in ROOT.glob("pages/*.py"))
    stop = "from w2v_core import api; api.stop(api.welcome_model())"
    loaded = loaded_by(f"from tests.pages import open_page\n{pages}\n{stop}")
    assert "w2v_core.ui.train.run_view" in loaded
    assert not loaded & {"torch", "gensim", "numba"}
