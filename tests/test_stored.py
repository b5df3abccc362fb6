"""Workspaces as earlier versions stored them. Never regenerate these: every later version must open them."""

import json
import shutil

import numpy as np
import pytest

import w2v_core
from tests.helpers import ROOT
from tests.pages import open_page, scene
from w2v_core import UserError
from w2v_core.storage.migrations import FORMAT


@pytest.fixture(autouse=True)
def stored(workspace):
    shutil.copytree(ROOT / "tests" / "stored" / "format-1", workspace.root)


def test_format_1_opens_whole():
    statuses = {row["name"]: row["status"] for row in w2v_core.list_models()}
    assert statuses == {"harbour": "ready", "compass": "ready", "half done": "interrupted"}
    assert w2v_core.neighbours("compass", "north", 1) == [{"word": "North_East", "similarity": pytest.approx(0.8)}]
    assert w2v_core.neighbours("harbour", "boat", 1)[0]["word"] in ("ferry", "quay", "sails", "leaves", "tide")
    why = w2v_core.why("harbour", "boat", "ferry")
    assert why["words"][0]["count"] == 20 and why["passages"][0]["document"].startswith("Note ")
    assert "Seed: 1" in w2v_core.methods("harbour")
    assert w2v_core.search("harbour", "bread oven", 1)[0]["row"] % 2 == 0
    assert scene(open_page("map", model="harbour", show="replay"))["timeline"]["epochs"][0] == 0


def test_a_checkpoint_of_format_1_resumes():
    assert len(w2v_core.resume("half done")["loss"]) == 6
    # Not exactly: another CPU may round differently.
    np.testing.assert_allclose(w2v_core.load("half done").vectors, w2v_core.load("harbour").vectors, atol=1e-2)


def test_a_newer_format_is_refused_and_left_alone(workspace):
    (path,) = workspace.models.glob("harbour-*/record.json")
    path.write_text(newer := json.dumps(json.loads(path.read_text()) | {"format": FORMAT + 1}))
    with pytest.raises(UserError, match="newer Word2Vec Lab"):
        w2v_core.load("harbour")
    with pytest.raises(UserError, match="newer Word2Vec Lab"):
        w2v_core.delete("harbour")
    assert w2v_core.load("compass") and path.read_text() == newer
