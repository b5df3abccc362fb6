"""A workspace of format 2 and packs of format 1, with the answers that version 0.2.0 gave from them.

That version wrote all of `stored/format-2`, from sentences made up for the purpose. Never regenerate it.
The tests run twice: as today's lab, and as a rehearsal of the next format, in which only models have a migration.
"""

import json
import shutil

import numpy as np
import pytest
from click.testing import CliRunner

import w2v_core
from tests.helpers import ROOT, assert_holds
from tests.pages import open_page, plain
from w2v_core import UserError, Workspace, api, cli
from w2v_core.storage import migrations

VALLEY = ROOT / "tests" / "stored" / "format-2"
THEN = json.loads((VALLEY / "answers.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def valley(workspace):
    shutil.copytree(VALLEY / "workspace", workspace.root)


@pytest.fixture
def next_format(monkeypatch):
    """Makes this the lab of the next format, with the given migrations."""

    def become(steps):
        monkeypatch.setitem(migrations.STEPS, migrations.FORMAT, steps)
        monkeypatch.setattr(migrations, "FORMAT", migrations.FORMAT + 1)

    return become


@pytest.fixture(params=["today", "next format"])
def any_lab(request, next_format):
    if request.param == "next format":
        next_format({"model": lambda model: model | {"a new field": None}})


def test_each_command_prints_what_it_printed_then(any_lab):
    for answer in THEN["commands"]:
        done = CliRunner().invoke(cli.w2v, [*answer["command"], "--json"], catch_exceptions=False)
        assert_holds(json.loads(done.stdout), answer["json"])


def test_pins_answers_and_choices_are_whole(any_lab, workspace):
    pins = api.list_pins(workspace=workspace, on_problem=pytest.fail)
    assert_holds(pins, THEN["pins"])
    assert "honey" in pins[1].markup() and "<img" in pins[2].markup()
    answers = api.answers_in(workspace)
    assert THEN["exercises"] == {
        key: {"given": one.given, "solved": one.solved, "verdict": one.verdict, "explanation": one.pin.note}
        for key, one in answers.items()
    }
    assert api.load_choices(workspace).text["column_ff5622"] == "Story"
    for page in ("models", "report", "data", "train"):
        app = open_page(page)
        assert not app.error and "damaged" not in plain([*app.warning, *app.markdown])


def test_the_visitor_gets_their_work_by_cookie_or_by_return_code(any_lab, workspace):
    then = THEN["visitor"]
    room = api.Classroom.open(workspace, then["access_code"])
    visitor = room.workspace_for(then["cookie"])
    assert room.workspace_for(room.join(then["access_code"], None, then["return_code"])) == visitor
    assert room.workspace_for(room.join(then["access_code"], then["cookie"])) == visitor
    assert w2v_core.passages("mine", "apples", workspace=visitor).count
    assert [pin.note for pin in api.list_pins(workspace=visitor)] == ["Mine"]
    assert api.answers_in(visitor)["own"].given[1] == "pears"


def test_the_stopped_run_and_the_unfinished_sweep_end_as_unbroken_ones_did(any_lab):
    w2v_core.resume("stopped")
    # Not exactly: another CPU may round differently.
    np.testing.assert_allclose(w2v_core.load("stopped").vectors, w2v_core.load("plain").vectors, atol=1e-2)
    w2v_core.delete("almanac")  # its warm start, of which that version kept no copy
    resumed, unbroken = w2v_core.resume("unfinished sweep"), w2v_core.load_sweep("finished sweep")
    assert resumed.status == "ready" and resumed.done == 4
    for row, same in zip(resumed, unbroken, strict=True):
        assert [curve[-1][1] for curve in row.curves()] == pytest.approx(
            [one[-1][1] for one in same.curves()], abs=0.01
        )


@pytest.mark.parametrize(
    ("file", "name", "pins"),
    [("plain.zip", "plain", 4), ("consenting.zip", "consenting", 1), ("stopped-without-text.zip", "stopped", 0)],
)
def test_its_packs_open(any_lab, tmp_path, file, name, pins):
    elsewhere = Workspace(tmp_path / "elsewhere")
    there = w2v_core.import_vectors(VALLEY / file, workspace=elsewhere)
    np.testing.assert_array_equal(w2v_core.load(there).vectors, w2v_core.load(name).vectors)
    assert len(api.list_pins(workspace=elsewhere)) == pins
    if "without-text" in file:
        w2v_core.inspect(VALLEY / "valley.csv", workspace=elsewhere)
    assert w2v_core.passages(there, "honey") == w2v_core.passages(name, "honey")


def test_a_migration_reaches_everything_that_holds_its_kind_and_does_so_once(next_format, workspace, tmp_path):
    def seeds_of_sweep():
        return sorted({run["seed"] for row in w2v_core.load_sweep("unfinished sweep") for run in row.runs})

    def seed_and_titles_from(pack, folder):
        there = w2v_core.import_vectors(pack, workspace=(elsewhere := Workspace(tmp_path / folder)))
        return api.find_model(there).run.settings.seed, {pin.title[-2:] for pin in api.list_pins(workspace=elsewhere)}

    next_format(
        {
            "settings": lambda settings: settings | {"seed": settings["seed"] + 100},
            "pin": lambda pin: pin | {"title": pin["title"] + " !"},
            "ended trial": lambda trial: trial | {"train_seconds": 1000},
        }
    )
    assert api.find_model("plain").run.settings.seed == 101 and seeds_of_sweep() == [101]
    assert api.answers_in(workspace)["own"].pin.title == "Your own !"
    assert seed_and_titles_from(VALLEY / "plain.zip", "old") == (101, {" !"})

    # What is written now is in the new format, beside what is not.
    resumed = w2v_core.resume("unfinished sweep")
    assert seeds_of_sweep() == [101, 102] and 2000 < resumed.train_seconds < 3000
    assert w2v_core.rename("plain", "renamed").run.settings.seed == 101
    assert seed_and_titles_from(w2v_core.pack("renamed", tmp_path / "new.zip").paths[0], "new") == (101, {" !"})
    assert not any("! !" in pin.title for pin in api.list_pins(workspace=Workspace(tmp_path / "new")))


def test_what_the_next_format_wrote_is_refused_and_left_alone(next_format, monkeypatch, workspace, tmp_path):
    today = migrations.FORMAT
    next_format({})
    api.explain_answer("own", "Written later", workspace=workspace)
    pack = w2v_core.pack("plain", tmp_path / "new.zip").paths[0]
    monkeypatch.setattr(migrations, "FORMAT", today)
    with pytest.raises(UserError, match="newer Word2Vec Lab"):
        w2v_core.import_vectors(pack)
    with pytest.raises(UserError, match="newer Word2Vec Lab"):
        api.check_answer("own", api.find_model("plain"), ["Why?", "honey", "pears", "guard"], workspace=workspace)
    assert "Written later" in (workspace.answers / "own" / "record.json").read_text()
