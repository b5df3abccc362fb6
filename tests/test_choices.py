"""What a page does is what was chosen on it, after a reload and beside other tabs too."""

import pytest

import w2v_core
from tests.helpers import topic_documents, wait_for, write_csv
from tests.pages import labelled, open_page, plain, rerun
from w2v_core import UserError, api


def started(app):
    """The run that Start makes."""
    before = len(w2v_core.list_models())
    rerun(labelled(app.button, "Start").click())
    models = w2v_core.list_models()
    assert len(models) == before + 1
    wait_for(lambda: not api.find_model(models[0]).active)
    return models[0].run


def test_the_column_the_cleaning_and_the_settings_outlast_a_reload_on_any_page(tmp_path):
    rows = "".join(f"{text[:60]},{text}\n" for text in topic_documents())
    (file := tmp_path / "two.csv").write_text(f"Tagline,Plot\n{rows}")
    w2v_core.inspect(file)
    app = rerun(labelled(open_page("data").selectbox, "Text column").set_value("Tagline"))
    rerun(labelled(app.toggle, "Keep case").set_value(True))
    app = rerun(open_page("train").segmented_control(key="preset").set_value("quick"))
    rerun(labelled(app.number_input, "Seed").set_value(7))

    app = open_page("train")
    assert "Changed from the preset: keep case on, seed 7." in plain(app.caption)
    run = started(app)
    assert (run.text.column, run.settings.keep_case, run.settings.dim, run.settings.seed) == ("Tagline", True, 64, 7)
    for page in ("train", "models"):
        assert 'two.csv, column "Tagline"' in plain(open_page(page).caption)
    assert labelled(rerun(labelled(open_page("train").button, "Reset").click()).number_input, "Seed").value == 1


def test_a_link_comes_before_what_was_left_and_nonsense_in_it_is_passed_over(trained):
    rerun(labelled(open_page("train").number_input, "Seed").set_value(7))
    app = open_page("train", preset="quick", window="9", dim="many", lr="nan", engine="steam", epochs="9" * 30)
    assert [labelled(app.number_input, name).value for name in ("Seed", "Window", "Dimensions")] == [1, 9, 64]


@pytest.mark.parametrize(
    ("page", "query", "said"),
    [
        ("map", {"model": "gone"}, 'There is no model "gone" here, so this shows "topics".'),
        ("compare", {"other": "gone"}, 'There is no model "gone" here, so there is nothing to compare with.'),
        ("train", {"run": "gone"}, 'There is no run "gone" here, so this shows "topics".'),
        ("learn", {"lesson": "2", "model": "gone"}, 'There is no model "gone" here, so this shows "topics".'),
        ("data", {"text": "gone"}, "no longer here, so this shows topics.csv."),
    ],
)
def test_a_link_to_something_missing_says_so(trained, page, query, said):
    assert said in plain(open_page(page, **query).warning)


def test_a_link_holds_both_ends_of_a_range(trained):
    key = f"part_{api.list_texts()[0].key[:6]}"
    first = rerun(labelled(open_page("train", **{key: "Year"}).number_input, "To").set_value(1980))
    link = dict(first.query_params)
    rerun(labelled(first.number_input, "From").set_value(1970))
    assert "Only Year 1900 to 1980" in plain(open_page("train", **link).markdown)


def test_a_tab_saves_only_what_was_changed_in_it(trained):
    first, second = open_page("train"), open_page("train")
    rerun(labelled(second.selectbox, "Text").set_value("sample"))
    rerun(labelled(first.number_input, "Seed").set_value(7))
    assert labelled(open_page("train").selectbox, "Text").value == "sample"


def test_a_click_for_a_text_that_another_tab_removed_reaches_no_other(topics_csv, tmp_path):
    api.add_text(topics_csv)
    newer = api.add_text(write_csv(tmp_path / "newer.csv", topic_documents(90)))
    train, data = open_page("train"), open_page("data")
    api.remove_text(newer)
    assert "no longer here" in plain(rerun(labelled(train.button, "Start").click()).warning)
    rerun(labelled(data.button, "Remove the file").click())
    assert w2v_core.list_models() == [] and [text.name for text in api.list_texts()] == ["topics.csv"]


def test_a_deleted_warm_start_is_not_dropped_in_silence(trained):
    app = rerun(labelled(open_page("train").selectbox, "Warm start").set_value(trained))
    w2v_core.delete(trained)
    assert 'no model "topics"' in plain(rerun(labelled(app.button, "Start").click()).error)
    assert w2v_core.list_models() == []


def test_a_listed_model_is_never_taken_for_a_later_one_of_its_name(trained, topics_csv):
    (listed,) = w2v_core.list_models()
    w2v_core.delete(trained)
    w2v_core.train(topics_csv, name=trained, epochs=1)
    for act in (api.delete, api.stop, api.start_resume, api.start_other_seeds, lambda one: api.watch(one, "ship")):
        with pytest.raises(UserError, match='"topics" has been deleted'):
            act(listed)
    assert len(w2v_core.list_models()) == 1
