"""Hasty clicks, reloads and second tabs, in Chromium."""

import pytest
from playwright.sync_api import expect

import w2v_core
from tests.browser import enter, needs_chromium, settle, visit
from tests.helpers import letters, topic_documents, wait_for, write_csv
from w2v_core import api

pytestmark = needs_chromium


def click_twice(page, button, milliseconds):
    """At one spot, whatever is there by then."""
    settle(page)
    button.hover()  # waits until it has stopped moving
    box = button.bounding_box()
    for pause in (milliseconds, 1500):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(pause)
    settle(page)


def test_a_double_click_acts_once(page, tmp_path):
    for count in (100, 110, 120, 130):
        api.add_text(write_csv(tmp_path / f"{count}.csv", topic_documents(count)))
    for done, pause in enumerate((0, 150, 400), start=1):
        page.goto("/data")
        page.get_by_role("button", name="Remove").click()
        click_twice(page, page.get_by_role("button", name="Remove the file"), pause)
        assert len(api.list_texts()) == 4 - done
        visit(page, "Train")
        expect(page.get_by_text("words on the")).to_be_visible()
        click_twice(page, page.get_by_role("button", name="Start"), pause)
        models = w2v_core.list_models()
        assert len(models) == done
        expect(page.locator('input[aria-label="Run"]')).to_have_value(models[0].name)
        wait_for(lambda: not any(model.active for model in w2v_core.list_models()))


class SlowAnswers:
    """Holds the server's answers back, as a slow network would."""

    def __init__(self, page):
        self.held, self._waiting = False, []
        page.route_web_socket("**/stream", self._connect)

    def _connect(self, socket):
        self._socket, server = socket, socket.connect_to_server()
        server.on_message(lambda message: self._waiting.append(message) if self.held else socket.send(message))

    def release(self):
        self.held = False
        while self._waiting:
            self._socket.send(self._waiting.pop(0))


def test_a_click_on_the_page_as_it_was_before_start_does_not_bring_back_the_earlier_run(page, trained):
    answers = SlowAnswers(page)
    page.goto("/train")
    expect(page.get_by_text("words on the")).to_be_visible()
    settle(page)
    answers.held = True
    page.get_by_role("button", name="Start").click()
    page.wait_for_timeout(1000)  # Playwright passes messages on only while it waits
    newest = wait_for(lambda: len(models := w2v_core.list_models()) == 2 and models[0].name)
    page.wait_for_timeout(1000)
    page.get_by_role("button", name="Hide the form").click()
    page.wait_for_timeout(500)
    answers.release()
    settle(page)
    assert page.locator('input[aria-label="Run"]').input_value() == newest


@pytest.mark.parametrize("delay", [0, 200])
def test_start_straight_after_a_change_trains_what_was_chosen(page, tmp_path, delay):
    documents = [f"{text} {letters(at)}" for at, text in enumerate(topic_documents(1200))]
    api.add_text(write_csv(tmp_path / "names.csv", documents))

    answers = SlowAnswers(page)

    def settings_after(change):
        page.goto("/train?preset=balanced")
        expect(page.get_by_text("words on the")).to_be_visible()
        settle(page)
        count, answers.held = len(w2v_core.list_models()), True
        change()
        page.wait_for_timeout(delay)
        page.get_by_role("button", name="Start").click()
        page.wait_for_timeout(500)
        answers.release()
        return wait_for(lambda: len(models := w2v_core.list_models()) > count and models[0].run.settings)

    def type_one():
        page.locator('input[aria-label="Minimum count"]').fill("1")
        page.keyboard.press("Tab")

    typed = settings_after(type_one)
    assert (typed.min_count, typed.min_documents) == (1, 1)
    quick = settings_after(page.get_by_role("radio", name="Quick").click)
    assert (quick.preset, quick.dim, quick.window, quick.lr) == ("quick", 64, 3, 0.075)


def test_a_reload_on_another_page_keeps_the_part_and_the_settings(page, trained):
    page.goto("/train")
    enter(page, "Window", 9)
    page.get_by_role("button", name="Use only part").click()
    page.get_by_role("combobox", name="Choose by").click()
    page.get_by_role("option", name="Year").click()
    enter(page, "From", 1950)
    page.keyboard.press("Escape")
    visit(page, "Models")
    page.reload()
    visit(page, "Train")
    expect(page.get_by_text("Only Year 1950 to 1999")).to_be_visible()
    expect(page.locator('input[aria-label="Window"]')).to_have_value("9")


def test_models_follows_a_run_to_its_end_and_what_another_tab_deleted_gets_a_message(page, trained, topics_csv):
    run = api.start_training(topics_csv, name="long", epochs=10_000, dim=256, sample=0)
    page.goto("/models")
    expect(page.get_by_text("running", exact=True)).to_be_visible()
    wait_for(lambda: api.progress(run).share)
    api.stop(run)
    expect(page.get_by_text("stopped", exact=True)).to_be_visible()

    visit(page, "Train")
    expect(page.get_by_text("Stopped and saved")).to_be_visible()
    w2v_core.delete("long")
    enter(page, "Words to watch", "ship")
    expect(page.get_by_text('There is no run "long" here')).to_be_visible()

    page.goto("/compare?word=ship")
    page.get_by_role("button", name="why?").first.click()
    expect(page.locator("cite").first).to_be_visible()
    w2v_core.delete(trained)
    page.get_by_role("dialog").locator(".w2v-context button").nth(1).click()
    expect(page.get_by_text('"topics" has been deleted')).to_be_visible()


def test_several_uploads_are_one_text_and_a_refused_one_can_be_read_another_way(page, tmp_path):
    (tmp_path / "a.txt").write_text("the ship sails")
    (tmp_path / "b.txt").write_bytes("déjà été ".encode() + b"caf\xe9")
    page.goto("/data")
    page.locator("input[type=file]").set_input_files([tmp_path / "a.txt", tmp_path / "b.txt"])
    expect(page.get_by_text("Line 1 holds bytes that are not utf-8")).to_be_visible()
    settle(page)
    page.get_by_role("combobox", name="Encoding").click()
    page.get_by_role("option", name="Western, Windows").click()
    expect(page.get_by_text("Each of the 2 files is one document")).to_be_visible()
    assert [(text.name, text.used.encoding) for text in api.list_texts()] == [("2 files.zip", "cp1252")]
