"""A format-1 workspace with every kind of model, and the answers that version 0.1.0 gave from it.

That version wrote all of `stored/format-1-island`, from sentences made up for the purpose. Never regenerate it.
"""

import json
import shutil

import numpy as np
import pytest
from click.testing import CliRunner

import w2v_core
from tests.helpers import ROOT
from w2v_core import cli

ISLAND = ROOT / "tests" / "stored" / "format-1-island"
ANSWERS = json.loads((ISLAND / "answers.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def island(workspace, monkeypatch):
    shutil.copytree(ISLAND / "workspace", workspace.root)
    monkeypatch.chdir(ISLAND)


def assert_holds(now, then):
    """Keys may have been added since, and messages reworded."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(*((bool(now[key]), bool(value)) if key == "problem" else (now[key], value)))
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == (pytest.approx(then, abs=1e-5) if isinstance(then, float) else then)


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: " ".join(answer["command"]))
def test_each_command_prints_what_it_printed_then(answer):
    done = CliRunner().invoke(cli.w2v, [*answer["command"], "--json"], catch_exceptions=False)
    assert_holds(json.loads(done.stdout), answer["json"])


def test_the_stopped_run_resumes_to_the_vectors_of_an_unbroken_one():
    assert len(w2v_core.resume("stopped")["loss"]) == 10
    # Not exactly: another CPU may round differently.
    np.testing.assert_allclose(w2v_core.load("stopped").vectors, w2v_core.load("unstopped").vectors, atol=1e-2)
