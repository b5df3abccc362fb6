"""A class on one server: the code at the door, and what visitors can and can't do."""

import hashlib
import hmac
import shutil

import pytest
import requests
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import w2v_core
from benchmarks.visitor import Visitor
from tests.browser import browser_page, needs_chromium, running_app, settle, visit
from tests.helpers import binary_vectors, topic_documents, w2v, wait_for, write_csv
from tests.pages import labelled, open_page, rerun
from w2v_core import UserError, api
from w2v_core.workspace import home, models, pretrained, tables
from w2v_core.workspace.classroom import Classroom
from w2v_core.workspace.jobs import control, queue

CODE = "harbour42"


@pytest.fixture
def room(workspace):
    return Classroom.open(workspace, CODE)


@pytest.fixture
def visitors(room):
    return [room.workspace_for(room.join(CODE, None)) for _ in range(2)]


@pytest.fixture
def server(workspace):
    with running_app(workspace, "--classroom", "--code", CODE, "--address", "127.0.0.1") as address:
        yield address


def start(visitor, name, **settings):
    return api.start_training(api.list_texts(workspace=visitor)[0], name=name, device="cpu", **settings)


def test_only_a_signed_cookie_opens_a_workspace_and_a_new_code_keeps_it(room, workspace):
    cookie = room.join(" HARBOUR 42", None)
    token, _, signature = cookie.partition(".")
    assert room.join("wrong", None) is None
    assert [room.workspace_for(one) for one in (None, token, f"host.{signature}", f"../...{signature}")] == [None] * 4
    assert room.workspace_for(room.join(room.host_code, None)) == workspace
    assert room.join(CODE, room.join(room.host_code, cookie)) == cookie
    changed = Classroom.open(workspace, "another code")
    assert changed.workspace_for(cookie) is None
    assert changed.workspace_for(changed.join("another code", cookie)) == room.workspace_for(cookie) != workspace


def test_a_visitors_upload_outlives_the_hosts_file_with_the_same_bytes(trained, visitors, workspace, topics_csv):
    ann = visitors[0]
    w2v_core.train(shutil.copy(topics_csv, topics_csv.with_name("mine.csv")), name="m", epochs=1, workspace=ann)
    assert [text.name for text in api.list_texts(workspace=workspace)] == ["topics.csv"]
    api.remove_text(*api.list_texts(workspace=workspace))
    assert [text.name for text in api.list_texts(workspace=ann)] == ["mine.csv"]
    assert w2v_core.why("m", "ship", "deck", workspace=ann).passages


def test_a_browser_can_be_in_two_classes_on_one_machine(server, workspace, tmp_path, monkeypatch):
    def visitor_in(room):
        return room.workspace_for(room.cookie_among(browser.cookies.get_dict()))

    monkeypatch.setenv("W2V_HOME", str(tmp_path / "second"))
    second, browser = api.Workspace.default(), requests.Session()
    browser.post(server, {"code": CODE})
    first_visitor = visitor_in(Classroom.open(workspace, CODE))
    with running_app(second, "--classroom", "--code", CODE, "--address", "127.0.0.1") as other:
        assert browser.get(other).status_code == 401
        browser.post(other, {"code": CODE})
        assert browser.get(other).ok and browser.get(server).ok
    assert visitor_in(Classroom.open(workspace, CODE)) == first_visitor != visitor_in(Classroom.open(second, CODE))


def test_a_cookie_from_version_0_1_still_opens_its_workspace(workspace):
    room, token = Classroom(workspace, CODE, "secret"), "ab" * 16
    cookie = f"{token}.{hmac.digest(b'secret', f'{token} {CODE}'.encode(), 'sha256').hex()}"
    visitor = room.workspace_for(room.cookie_among({"w2v_visitor": cookie}))
    assert visitor.root.name == hashlib.sha256(token.encode()).hexdigest()[:24]


def test_leaving_ends_a_cookie_and_only_both_codes_lead_back(room):
    cookie = room.join(CODE, None)
    own, back = room.workspace_for(cookie), room.return_code(cookie)
    room.leave(cookie)
    assert room.workspace_for(cookie) is None
    assert room.join("wrong code", None, back) is None and room.join(CODE, None, "abcd efgh jkmn") is None
    assert room.workspace_for(room.join(CODE, None, back.upper())) == own
    room.leave(host := room.join(room.host_code, None))
    assert room.return_code(host) is None and room.workspace_for(host) is None


def test_a_return_code_works_without_leaving_and_leaving_ends_every_device(room, workspace):
    laptop = room.join(CODE, None)
    own, back = room.workspace_for(laptop), room.return_code(laptop)
    phone = room.join(CODE, None, back)
    assert room.workspace_for(phone) == room.workspace_for(laptop) == own
    room.leave(phone)
    assert room.workspace_for(room.join(CODE, laptop)) != own  # the next person at the laptop
    returned, changed = room.join(CODE, None, back), Classroom.open(workspace, "another code")
    assert changed.workspace_for(changed.join("another code", returned)) == own


def test_nothing_more_comes_over_the_connection_of_someone_who_has_left(trained, server, room):
    with Visitor(server, CODE) as visitor:
        assert "ship" in visitor.open("compare", word="ship")
        room.leave(room.cookie_among(visitor.cookies))
        with pytest.raises(ConnectionClosed):
            visitor.open("compare", word="ship")


def test_a_session_is_taken_up_again_only_by_its_own_visitor(trained, server, room):
    def session_id(cookie, wanted=None):
        protocols = ["streamlit", "PLACEHOLDER_AUTH_TOKEN", *filter(None, [wanted])]
        headers = {"Cookie": f"{room.cookie_name}={cookie}"}
        address = f"{server.replace('http', 'ws')}/_stcore/stream"
        with connect(address, additional_headers=headers, subprotocols=protocols, proxy=None, max_size=None) as socket:
            request = BackMsg()
            request.rerun_script.page_name = "report"
            socket.send(request.SerializeToString())
            messages = (ForwardMsg.FromString(message) for message in socket)
            return next(filter(None, (one.new_session.initialize.session_id for one in messages)))

    ann, ben = room.join(CODE, None), room.join(CODE, None)
    anns = session_id(ann)
    wait_for(lambda: session_id(ann, anns) == anns, seconds=10)
    assert anns not in [session_id(ben, anns) for _ in range(5)]


def test_a_classroom_needs_a_real_code():
    assert "at least 6 characters" in w2v("app", "--classroom", "--code", "abc").stderr
    assert "Add --classroom" in w2v("app", "--address", "127.0.0.1").stderr


def test_visitors_read_the_hosts_models_and_nothing_of_each_other(trained, visitors, workspace, tmp_path):
    ann, ben = visitors
    w2v_core.train(write_csv(tmp_path / "diary.csv", topic_documents(90)), name="mine", epochs=1, workspace=ann)
    assert [[row["name"] for row in w2v_core.list_models(workspace=one)] for one in (ann, ben, workspace)] == [
        ["mine", trained],
        [trained],
        [trained],
    ]
    assert [table.name for table in tables.listed(ben)] == ["topics.csv"]
    assert w2v_core.why(trained, "ship", "deck", workspace=ben)["passages"]
    for name in ("mine", f"../visitors/{ann.root.name}/models/{models.find(ann, 'mine').folder.name}"):
        with pytest.raises(UserError, match="There is no model"):
            w2v_core.load(name, workspace=ben)

    (vectors := tmp_path / "v.bin").write_bytes(binary_vectors([("a", [1, 0])]))
    for refused in (
        lambda: w2v_core.delete(trained, workspace=ben),
        lambda: w2v_core.resume(trained, workspace=ben),
        lambda: tables.delete(ben, tables.listed(ben)[0]),
        lambda: api.start_other_seeds(trained, workspace=ben),
        lambda: api.stop(trained, workspace=ben),
        lambda: api.watch(trained, "ship", workspace=ben),
        lambda: api.start_plots(ben),
        lambda: w2v_core.download(workspace=ben),
    ):
        with pytest.raises(UserError, match="host"):
            refused()
    for path in (vectors, tmp_path / "absent"):  # the same answer, so that it tells nothing
        with pytest.raises(UserError, match="Upload it instead"):
            pretrained.create_import(ben, path, "v", None)


def test_a_visitor_has_one_bounded_run_at_a_time_in_the_shared_queue(trained, visitors, workspace):
    ann, ben = visitors
    with pytest.raises(UserError, match="a visitor's turn is 10 min"):
        start(ann, "endless", epochs=10_000, dim=1024, sample=0, engine="textbook")
    entries = [start(one, "m", epochs=10_000, dim=64, sample=0) for one in visitors]
    try:
        assert api.progress(entries[1]).note == "Number 1 in the queue, so it is next."
        with pytest.raises(UserError, match="is a visitor's"):
            control.stop(queue.waiting(ben)[0])
        with pytest.raises(UserError, match="is a visitor's"):
            control.watch(queue.waiting(workspace)[0], ["ship"])
        with pytest.raises(UserError, match=r"is still (queued|running)"):
            start(ben, "another")
        with pytest.raises(UserError, match="A visitor's run is training"):
            tables.delete(workspace, tables.listed(workspace)[0])
        wait_for(lambda: models.find(ann, "m").epochs)
    finally:
        api.stop(*reversed(entries))
    wait_for(lambda: not any(models.find(one, "m").active for one in visitors))
    assert [models.find(one, "m").status for one in visitors] == ["stopped", "cancelled"]


def test_a_visitors_model_does_not_hide_the_hosts_of_the_same_name(visitors, topics_csv):
    w2v_core.train(topics_csv, name="m", dim=4, epochs=1, workspace=visitors[0])
    w2v_core.train(topics_csv, name="m", dim=8, epochs=1)
    assert [w2v_core.load(name, workspace=visitors[0]).dim for name in ("m", "m (the host's)")] == [4, 8]


def test_the_host_can_stop_a_visitors_run(trained, visitors, workspace, monkeypatch):
    start(visitors[0], "theirs", epochs=10_000, dim=64, sample=0)
    monkeypatch.setenv("W2V_CLASSROOM_CODE", CODE)
    monkeypatch.setattr("w2v_core.ui.state.workspace", lambda: workspace)
    rerun(labelled(open_page("models").button, "Stop").click())
    assert models.find(visitors[0], "theirs").stop_requested()
    wait_for(lambda: not queue.waiting(workspace))


def test_the_allowance_is_kept(trained, visitors, tmp_path, monkeypatch):
    monkeypatch.setattr(home, "ALLOWANCE", 100_000)
    for too_much in (
        lambda: tables.add_file(visitors[0], write_csv(tmp_path / "big.csv", topic_documents(500))),
        lambda: start(visitors[0], "m"),
    ):
        with pytest.raises(UserError, match=r"your allowance is 0\.1 MB"):
            too_much()
    assert not list(visitors[0].root.rglob("*.json"))


def test_nothing_is_served_without_the_code(trained, server):
    for path in ("/", "/models", "/_stcore/metrics", "/media/x.csv"):
        assert requests.get(server + path).status_code == 401
    with pytest.raises(InvalidStatus), Visitor(server, None):
        pass
    with Visitor(server, CODE) as visitor:
        assert "ship" in visitor.open("compare", word="ship")
    answers = [requests.post(server, {"code": "guess"}).status_code for _ in range(32)]
    assert (answers[0], answers[-1]) == (401, 429)


@needs_chromium
def test_two_browsers(trained, server, tmp_path):
    def join(page, link):
        page.goto(link)
        page.get_by_label("Access code").fill(CODE)
        page.keyboard.press("Enter")

    with browser_page(server) as ann:
        join(ann, "/data")
        ann.locator("input[type=file]").set_input_files(write_csv(tmp_path / "diary.csv", topic_documents(90)))
        expect(ann.get_by_test_id("stMetric").filter(has_text="Tokens")).to_contain_text("2,250")
        ann.reload()
        expect(ann.get_by_test_id("stMetric").filter(has_text="Tokens")).to_contain_text("2,250")
        link = ann.url
        ann.get_by_role("link", name="Leave the class").click()
        return_code = ann.locator("code").inner_text()
        ann.get_by_role("button", name="Leave").click()
        join(ann, link)  # the next person at this computer
        expect(ann.get_by_test_id("stMetric").filter(has_text="Tokens")).to_contain_text("10,000")
        ann.goto("/join")
        ann.get_by_text("I have a return code").click()
        ann.get_by_label("Return code").fill(return_code)
        ann.get_by_label("Access code").fill(CODE)
        ann.keyboard.press("Enter")
        ann.get_by_role("button", name="Bring your own text").click()
        expect(ann.get_by_test_id("stMetric").filter(has_text="Tokens")).to_contain_text("2,250")
    with browser_page(server) as ben:
        join(ben, link)
        expect(ben.get_by_test_id("stMetric").filter(has_text="Tokens")).to_contain_text("10,000")
        expect(ben.get_by_text("Remove", exact=True)).to_have_count(0)
        visit(ben, "Models")
        expect(ben.get_by_text("the host's")).to_be_visible()
        expect(ben.get_by_role("button", name="Delete")).to_have_count(0)
        expect(ben.get_by_text("Path of the file")).to_have_count(0)


@needs_chromium
def test_after_leaving_no_tab_and_no_download_shows_the_leavers_work(trained, server, room):
    cookie = room.join(CODE, None)
    own = room.workspace_for(cookie)
    w2v_core.train(api.list_texts(workspace=own)[0], name="my diary", dim=8, epochs=1, workspace=own)
    with browser_page(server) as page:
        page.context.add_cookies([{"name": room.cookie_name, "value": cookie, "url": server}])
        left_open = page.context.new_page()
        left_open.goto(f"{server}/models")
        left_open.get_by_role("button", name="Export").first.click()
        with left_open.expect_download() as download:
            left_open.get_by_role("button", name="Word2vec text").click()
        address = download.value.url
        assert requests.get(address, cookies={room.cookie_name: cookie}).content == download.value.path().read_bytes()
        assert requests.get(address, cookies={room.cookie_name: room.join(CODE, None)}).status_code == 404

        api.add_pin(api.pin_of("my diary", [], []), workspace=own)
        page.goto("/report")
        page.get_by_label("Note").fill("Typed last")
        page.get_by_role("link", name="Leave the class").click()
        page.get_by_role("button", name="Leave").click()
        expect(left_open.get_by_label("Access code")).to_be_visible()
        assert [pin.note for pin in api.list_pins(workspace=own)] == ["Typed last"]
        page.get_by_label("Access code").fill(CODE)  # the next person
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="Word2Vec Lab")).to_be_visible()
        page.evaluate("history.go(-3)")
        expect(page.get_by_role("heading", name="Report")).to_be_visible()
        settle(page)
        expect(page.get_by_text("my diary")).to_have_count(0)
