import gzip
import hashlib
import io
import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import threading
import time
import zipfile
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from kagglesdk import kaggle_env

import w2v_core
from tests.helpers import binary_vectors, stand_in, w2v, wait_for
from tests.pages import labelled, open_page, plain, rerun
from tests.servers import Host, serving
from w2v_core import UserError, api, network
from w2v_core.corpus import kaggle
from w2v_core.vectors.catalogue import CATALOGUE, Source
from w2v_core.workspace import models, pretrained, tables
from w2v_core.workspace.jobs import plots

VECTORS = np.random.default_rng(0).standard_normal((20_000, 50)).astype(np.float32)
FILE = gzip.compress(binary_vectors([(f"w{row}", vector) for row, vector in enumerate(VECTORS)]), 1)
SHORT_PAUSES = "from w2v_core import network; network.PAUSES = (0.01, 0.02)"


def offer(monkeypatch, content, words=20_000, dim=50):
    source = Source("GoogleNews", "", "news", words, dim, len(content), hashlib.md5(content).hexdigest())
    monkeypatch.setitem(CATALOGUE, "google-news", source)


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(network, "PAUSES", (0.01, 0.02))
    stand_in(monkeypatch, SHORT_PAUSES)


@pytest.fixture
def host(monkeypatch):
    offer(monkeypatch, FILE)
    with serving(host := Host(FILE)) as address:
        monkeypatch.setenv("W2V_MIRROR", address)
        yield host


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def assert_arrived(words):
    np.testing.assert_array_equal(w2v_core.load("GoogleNews").vectors, VECTORS[:words])


def test_the_default_takes_about_7_percent_of_googlenews():
    source = CATALOGUE["google-news"]
    assert 200_000 / 3_000_000 < source.bytes_for(200_000) / 1_743_563_840 < 0.07
    assert source.cost(None) == "3,000,000 words of GoogleNews: a download of 1.7 GB, and 3.7 GB on disk."


def test_a_whole_file_arrives_through_a_redirect_and_leaves_no_copy(host, workspace):
    assert w2v_core.download(limit=None) == {"name": "GoogleNews", "words": 20_000, "dim": 50}
    assert_arrived(20_000)
    assert pretrained.bytes_kept(models.find(workspace, "GoogleNews")) == 0


@pytest.mark.parametrize("ignores_range", [False, True])
def test_a_limit_stops_the_download_early(host, ignores_range):
    host.ignores_range, host.ends_at = ignores_range, len(FILE) // 5
    w2v_core.download(limit=2000)
    assert_arrived(2000)


def test_more_is_fetched_when_the_first_rows_are_longer_than_the_rest(host, monkeypatch):
    rows = [(f"w{row}", vector if row < 5000 else np.zeros(50)) for row, vector in enumerate(VECTORS)]
    host.content = gzip.compress(binary_vectors(rows), 1)
    host.size = len(host.content)
    offer(monkeypatch, host.content)
    w2v_core.download(limit=4000)
    assert_arrived(4000)
    assert host.asked[1][0] == host.asked[0][1] + 1


def test_a_line_that_keeps_breaking_is_picked_up_each_time(host):
    host.cuts_after = 500_000
    w2v_core.download(limit=None)
    assert_arrived(20_000)
    assert len(host.asked) >= 8


@pytest.mark.parametrize("ignores_range", [False, True])
def test_a_broken_download_is_carried_on_by_the_next(host, ignores_range):
    host.ends_at = 1_000_000
    with pytest.raises(UserError, match=r"1\.0 MB so far are kept"):
        w2v_core.download(limit=None)
    assert [row["status"] for row in w2v_core.list_models()] == ["failed"]
    host.ends_at, host.ignores_range, host.asked = None, ignores_range, []
    w2v_core.download(limit=None)
    assert_arrived(20_000)
    assert 900_000 < host.asked[0][0] <= 1_000_000


@pytest.mark.parametrize(
    ("instead", "message"),
    [
        ((404, b"Not Found", {}), "error 404"),
        ((200, b"<!DOCTYPE html><title>Log in</title>", {}), "a web page"),
        ((200, b"Log in", {"Content_Type": "text/html"}), "a web page"),
        ((200, FILE[:5000], {}), "another file"),
        ((206, FILE[5:], {"Content_Range": f"bytes 5-{len(FILE) - 1}/{len(FILE)}"}), "another file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_answer_is_named_and_nothing_is_stored(host, instead, message):
    host.instead = instead
    with pytest.raises(UserError, match=f"{message}.*by hand"):
        w2v_core.download()
    assert w2v_core.list_models() == []


def test_a_busy_server_is_tried_again_after_pauses(host, monkeypatch):
    naps, sleep = [], time.sleep

    def nap(seconds):
        naps.append(seconds)
        host.instead = None if recovers else host.instead
        sleep(seconds)

    monkeypatch.setattr(network, "time", SimpleNamespace(monotonic=time.monotonic, sleep=nap))
    host.instead, recovers = (503, b"", {}), False
    with pytest.raises(UserError, match="error 503"):
        w2v_core.download()
    assert naps
    recovers = True
    w2v_core.download()
    assert_arrived(20_000)


@pytest.mark.skipif(not shutil.which("openssl"), reason="no openssl")
def test_a_certificate_that_is_not_trusted_is_named_and_its_remedy_works(monkeypatch, tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out cert -addext"
    subprocess.run([*make.split(), "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True, capture_output=True)
    offer(monkeypatch, FILE)
    with serving(Host(FILE), (tmp_path / "cert", tmp_path / "key")) as address:
        monkeypatch.setenv("W2V_MIRROR", address)
        with pytest.raises(UserError, match=r"certificate could not be verified.*REQUESTS_CA_BUNDLE"):
            w2v_core.download()
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "mistyped"))
        with pytest.raises(UserError, match="mistyped, and there is no such file"):
            w2v_core.download()
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "cert"))
        assert w2v_core.download().words == 20_000


def test_a_word_past_the_start_of_a_download_is_one_click_away(host):
    notes = []
    w2v_core.download(limit=100, on_note=notes.append)
    assert "tutorials quote" in notes[0]
    with pytest.raises(
        UserError, match=r'first 100 words.*download\("google-news", name="GoogleNews, all words", limit=None'
    ):
        w2v_core.neighbours("GoogleNews", "w15000")
    app = open_page("compare", word="w15000")
    rerun(next(button for button in app.button if button.label.startswith("Get all 20,000 words")).click())
    wait_for(lambda: not any(one.active for one in w2v_core.list_models()))
    app = open_page("words", model="GoogleNews", word="w15000")
    app = rerun(next(button for button in app.button if button.label.startswith("Look in")).click())
    assert not app.warning and len(w2v_core.load(labelled(app.selectbox, "Model").value)) == 20_000


def test_the_command_in_a_failed_downloads_message_works(host, tmp_path):
    host.instead = (404, b"", {})
    failed = w2v("download", "google-news", "--name", "my news", "--limit", 50)
    command = shlex.split(failed.stderr.rpartition("with: w2v")[2])
    (tmp_path / command[1]).write_bytes(FILE)
    assert w2v("import", tmp_path / command[1], *command[2:]).returncode == 0
    assert len(w2v_core.load("my news").words) == 50


def test_a_wrong_checksum_is_refused(host, monkeypatch):
    monkeypatch.setitem(CATALOGUE, "google-news", replace(CATALOGUE["google-news"], md5="0" * 32))
    with pytest.raises(UserError, match="checksum"):
        w2v_core.download(limit=None)
    assert w2v_core.list_models() == []


def test_a_download_that_would_fill_the_disk_is_refused_before_it_starts(host, monkeypatch):
    monkeypatch.setitem(CATALOGUE, "google-news", replace(CATALOGUE["google-news"], size=10**17))
    with pytest.raises(UserError, match="is free"):
        w2v_core.download(limit=None)
    assert host.asked == []


def test_offline_the_message_says_how_to_fetch_the_file_by_hand(closed_port, monkeypatch):
    monkeypatch.setenv("W2V_MIRROR", closed_port)
    done = w2v("download", "glove", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "a download of 69 MB" in done.stderr
    assert f"{closed_port}/glove-wiki-gigaword-100/glove-wiki-gigaword-100.gz" in done.stderr
    assert "w2v import" in done.stderr and "Traceback" not in done.stderr


def test_a_background_download_shows_progress_is_cancelled_and_resumes(host, workspace):
    def entry():
        return models.find(workspace, "GoogleNews")

    host.go_on.clear()
    api.start_download(CATALOGUE["google-news"], limit=None, workspace=workspace)
    wait_for(lambda: entry().latest_note()[1] > 0)
    with pytest.raises(UserError, match="downloading already"):
        w2v_core.download()
    rerun(labelled(open_page("models").button, "Cancel").click())
    wait_for(lambda: not entry().active)
    kept = pretrained.bytes_kept(entry())
    assert entry().status == "cancelled" and 0 < kept < len(FILE)
    host.go_on.set()
    rerun(labelled(open_page("models").button, "Resume").click())
    wait_for(lambda: not entry().active)
    assert_arrived(20_000)
    assert host.asked[-1][0] == kept


@pytest.fixture
def kaggle_host(monkeypatch, topics_csv, tmp_path):
    """Kaggle's API as kagglehub calls it: the version, then a redirect to a zip."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.write(topics_csv, kaggle.FILE)
    file = {"status": 200, "body": packed.getvalue()}

    def answer(request):
        if held := file.get("held"):
            held.wait(60)
        elif file.get("busy"):
            request.reply(file["busy"].pop())
        elif request.path.endswith("/GetDataset"):
            request.reply(200, json.dumps({"currentVersionNumber": 1}).encode(), Content_Type="application/json")
        elif request.path.endswith("/DownloadDataset"):
            request.reply(302, Location="/archive.zip")
        else:
            request.reply(**{"Content_Type": "application/zip"} | {key: file[key] for key in file if key != "busy"})

    for name in ("KAGGLE_API_TOKEN", "KAGGLE_USERNAME", "KAGGLE_API_ENVIRONMENT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))  # and so no one's real key
    with serving(answer) as address:
        monkeypatch.setitem(kaggle_env._env_to_endpoint, kaggle_env.KaggleEnv.PROD, address)
        pointed = f"from kagglesdk import kaggle_env as k; k._env_to_endpoint[k.KaggleEnv.PROD] = {address!r}"
        stand_in(monkeypatch, f"{SHORT_PAUSES}; {pointed}")
        yield file
        file.get("held", threading.Event()).set()


def fetched(workspace):
    plots.fetch(workspace)
    return api.plots_progress(workspace)


def test_the_kaggle_plots_come_in_the_background_and_can_be_cancelled(kaggle_host, topics_csv, workspace):
    w2v_core.inspect(["another text"] * 5, min_count=1)
    kaggle_host["held"] = threading.Event()
    app = rerun(labelled(open_page("data").button, "Get the plots from Kaggle").click())
    wait_for(lambda: api.plots_progress(workspace).note == "Asking Kaggle.")
    assert "Asking Kaggle" in open_page("data").get("progress")[0].proto.text  # after a reload too
    rerun(labelled(app.button, "Cancel").click())
    wait_for(lambda: not api.plots_progress(workspace).active)
    kaggle_host.pop("held").set()
    rerun(labelled(rerun(app).button, "Get the plots from Kaggle").click())
    wait_for(lambda: not api.plots_progress(workspace).active)
    assert labelled(rerun(app).metric, "Tokens").value == "10,000"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"status": 404}, "error 404"),
        ({"body": b"<html>Log in</html>", "Content_Type": "text/html"}, "a web page"),
        ({"Content_Length": 10**6}, "keeps breaking"),
        ({"x_goog_hash": "md5=AAAAAAAAAAAAAAAAAAAAAA=="}, "damaged"),
    ],
)
def test_a_failure_at_kaggle_says_how_to_get_the_plots_by_hand(kaggle_host, workspace, change, message):
    kaggle_host.update(change)
    assert re.search(f"{message}.*kaggle.com/datasets/jrobischon", fetched(workspace).note)
    assert tables.listed(workspace) == []


def test_a_silent_kaggle_is_given_up_on(kaggle_host, workspace, monkeypatch):
    """In a process of its own, which takes the waiting request with it."""
    impatient = "from w2v_core.corpus import kaggle; kaggle.SILENCE_SECONDS = 2"
    stand_in(monkeypatch, f"{os.environ['W2V_STAND_IN']}; {impatient}")
    kaggle_host["held"] = threading.Event()
    api.start_plots(workspace)
    wait_for(lambda: not api.plots_progress(workspace).active)
    assert "sent nothing for 2 seconds" in api.plots_progress(workspace).note


def test_kaggle_is_tried_again_when_it_is_busy(kaggle_host, workspace):
    kaggle_host["busy"] = [503, 502]
    assert fetched(workspace).table == tables.listed(workspace)[0].key and kaggle_host["busy"] == []


@pytest.mark.parametrize("content", [b"{oops", b'{"username": "a"}', b"5", b"\xff\xfe{"])
def test_a_malformed_kaggle_json_is_named(kaggle_host, workspace, tmp_path, monkeypatch, content):
    monkeypatch.setenv("KAGGLE_CONFIG_DIR", str(tmp_path))
    (tmp_path / "kaggle.json").write_bytes(content)
    assert "kaggle.json is malformed" in fetched(workspace).note


def test_kaggle_offline(kaggle_host, closed_port, monkeypatch, trained, workspace):
    monkeypatch.setitem(kaggle_env._env_to_endpoint, kaggle_env.KaggleEnv.PROD, closed_port)
    plots.fetch(workspace)
    assert "can't be reached" in plain(open_page("data").warning)
