"""A click leads where it says, acts on what was shown, and loses nothing."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

import w2v_core
from tests.helpers import TOPICS, stop_at, store, topic_documents, write_csv
from tests.pages import download, labelled, open_page, pin, plain, press, rerun
from w2v_core import api


def test_a_click_on_a_run_that_another_tab_deleted_opens_no_other(trained, topics_csv):
    w2v_core.train(topics_csv, name="doomed", dim=8, epochs=1)
    app = open_page("train", run="doomed")
    w2v_core.delete("doomed")
    press(app, "Map")
    assert app.title[0].value == "Train" and 'There is no run "doomed" here' in plain(app.warning)


def test_a_dialog_stays_open_while_the_page_runs_again(trained, topics_csv):
    app = press(open_page("models"), "Rename")
    w2v_core.train(topics_csv, name="meanwhile", dim=8, epochs=1)
    labelled(rerun(app).text_input, "New name").set_value("harbour")
    press(app, "Save")
    assert {one.name for one in w2v_core.list_models()} == {"harbour", "meanwhile"}
    assert "New name" not in [box.label for box in app.text_input]


def test_a_run_stopped_in_its_second_stage_is_listed_there(topics_csv):
    def stop_in_the_second_epoch_of_cbow(progress):
        if progress.epoch > 7.2:
            raise KeyboardInterrupt

    w2v_core.train(topics_csv, name="m", blend=True, epochs=6, sample=0, on_progress=stop_in_the_second_epoch_of_cbow)
    assert "in CBOW, epoch 2 of 3." in plain(open_page("models").caption)
    assert "CBOW, epoch 2 of 3" in open_page("train").get("progress")[0].proto.text.replace("\\", "")


def test_resuming_adds_no_report_of_a_single_step(topics_csv):
    """Its loss would be noise, and show as a spike."""
    settings = {"dim": 8, "epochs": 2, "sample": 0, "batch_size": 16, "engine": "torch"}
    stopped = w2v_core.train(topics_csv, name="m", on_progress=stop_at(0.3), **settings)
    before = len(api.progress(stopped).curve)
    gaps = np.diff([report.epoch for report in api.progress(w2v_core.resume("m")).curve])
    assert gaps[before - 1] >= 2 / 50  # a run has about fifty reports


def test_a_sweep_outlives_its_warm_start(trained, topics_csv):
    def stop_after_the_first(note):
        if note.startswith("Run 1,"):
            api.stop("half")

    options = {"vary": {"dim": [8, 24], "min_count": [5, 400]}, "seeds": 1, "predict": "Year", "epochs": 2, "sample": 0}
    unbroken = w2v_core.sweep(topics_csv, name="whole", warm_start=trained, keep="all", **options)
    assert (
        w2v_core.sweep(
            topics_csv, name="half", warm_start=trained, keep="all", on_note=stop_after_the_first, **options
        ).done
        == 1
    )
    w2v_core.delete(trained)
    resumed = w2v_core.resume("half")
    assert [row.scores for row in resumed] == [row.scores for row in unbroken]
    for first, second in zip(resumed.kept, unbroken.kept, strict=True):
        np.testing.assert_array_equal(w2v_core.load(first).vectors, w2v_core.load(second).vectors)


def test_removing_a_text_warns_of_the_runs_that_could_not_resume(trained, topics_csv, workspace):
    assert not open_page("data").warning
    room = api.Classroom.open(workspace, "harbour42")
    visitor = room.workspace_for(room.join("harbour42", None))
    w2v_core.train(topics_csv, name="half", epochs=8, on_progress=stop_at(0.5))
    w2v_core.train(
        api.list_texts(workspace=visitor)[0], name="private", epochs=8, on_progress=stop_at(0.5), workspace=visitor
    )
    assert """can't resume until you add the same file again: "half", 1 run of your visitors.""" in plain(
        open_page("data").warning
    )


def upload(app, name, content):
    return rerun(app.file_uploader[0].set_value([(name, content, "text/csv")]))


def test_another_encoding_keeps_the_column_and_the_part():
    rows = "".join(
        f"{1900 + at % 100},{'café' if at % 2 else 'bar'},{text[:70]},{text}\n"
        for at, text in enumerate(topic_documents())
    )
    app = upload(open_page("data"), "a.csv", f"Année,Place,Résumé,Plot\n{rows}".encode())
    rerun(labelled(app.selectbox, "Text column").set_value("Résumé"))
    rerun(labelled(app.selectbox, "Choose by").set_value("Année"))
    rerun(labelled(app.number_input, "To").set_value(1949))
    rerun(labelled(app.selectbox, "Encoding").set_value("mac-roman"))
    assert labelled(app.selectbox, "Text column").value == "Résumé".encode().decode("mac-roman")
    assert "1900 to 1949: 200 of 400 documents" in plain(app.markdown)


def test_a_mended_upload_is_read_alone(topics_csv):
    app = upload(open_page("data"), "a.csv", topics_csv.read_bytes() + b"1999,Film,one,too many\r\n")
    assert app.error and not app.file_uploader[0].value
    upload(app, "a.csv", topics_csv.read_bytes())
    assert not app.error and [text.name for text in api.list_texts()] == ["a.csv"]


def test_a_download_has_the_edit_that_came_with_its_click(trained):
    store("news", [word for topic in TOPICS for word in topic], np.random.default_rng(0).normal(size=(24, 4)))
    app = open_page("analogies", task="odd", group="ship, deck, soup")
    labelled(app.text_input, "Words").set_value("jail, thief, oven")
    rows = list(csv.DictReader(io.StringIO(download(app, "CSV").decode("utf-8-sig"))))
    assert {row["word"] for row in rows} == {"jail", "thief", "oven"}
    assert {(row["model"], bool(row["count"])) for row in rows} == {("topics", True), ("news", False)}


def answer(app, **fields):
    for label, text in fields.items():
        labelled(app.text_input, label.replace("_", " ")).set_value(text)
    return press(app, "Check")


def test_another_try_leaves_the_solution_until_it_is_handed_in(trained, workspace):
    def stored():
        return api.answers_in(workspace)["opposite"].given

    app = open_page("learn", lesson="exercises", exercise="opposite")
    answer(app, Word="ship", A_synonym="soup", An_opposite="deck")
    answer(app, A_synonym="storm", An_opposite="bread")
    assert "This try does not work" in plain(app.info) and app.success and stored() == ["ship", "soup", "deck"]
    answer(app, Word="jail", A_synonym="oven", An_opposite="thief")
    assert stored() == ["ship", "soup", "deck"]
    assert not press(app, "Hand in this one instead").info and stored() == ["jail", "oven", "thief"]


def test_a_guess_is_marked_against_the_word_that_was_shown(trained, workspace, tmp_path):
    app = open_page("learn", lesson="exercises", exercise="guess")
    word = api.word_to_guess(api.find_model(trained), None)
    assert f"The word is **{word}**" in plain(app.markdown)
    other = w2v_core.train(write_csv(tmp_path / "b.csv", topic_documents(200)), name="newer", dim=8, epochs=1)
    assert api.word_to_guess(api.find_model(other), None) != word
    answer(app, Your_guess=(best := w2v_core.neighbours(trained, word)[0].word))
    assert api.answers_in(workspace)["guess"].guesses == [[word, best, "right: it is number 1"]]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Godfather", ["Godfather", "The Godfather", "The Godfather Part II"]),
        ("the godfather", ["The Godfather", "The Godfather Part II"]),
    ],
)
def test_a_title_also_offers_the_shortest_that_hold_it(typed, offered):
    titles = [f"A long night with a godfather, number {at}" for at in range(397)]
    table = pd.DataFrame(
        {"Title": [*titles, "The Godfather Part II", "The Godfather", "Godfather"], "Plot": topic_documents()}
    )
    w2v_core.train(table, name="m", dim=8, epochs=1)
    assert list(api.titles("m", typed).documents.values())[: len(offered)] == offered


def test_two_tabs_lose_nothing_of_a_note(trained, workspace):
    pin(open_page("compare"), "First thought")
    first, second, third = (open_page("report") for _ in range(3))
    rerun(first.text_area[0].set_value("A long answer"))
    assert rerun(second).text_area[0].value == "A long answer"
    assert rerun(third.text_area[0].set_value("First thought, and more")).text_area[0].value == (
        "A long answer\n\nFirst thought, and more"
    )
    rerun(third.text_area[0].set_value("Tidied"))
    assert [one.note for one in api.list_pins(workspace=workspace)] == ["Tidied"]
