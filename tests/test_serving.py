"""Starting the app, and serving it through nginx with the configuration that the docs give."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
import requests
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser import browser_page, downloaded, free_port, listening, needs_chromium, running_app, visit
from tests.helpers import ROOT, stand_in, topic_documents, w2v, wait_for, write_csv
from w2v_core.locations import PublicUrl

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
CODE = "otter-42"
NO_LOOKUPS = (
    "from streamlit import net_util; net_util.get_external_ip = net_util.get_internal_ip = lambda: open({!r}, 'w')"
)


@contextmanager
def proxy(folder, port, app_port):
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "classroom.md").read_text(encoding="utf-8"), re.S)[1]
    scratch = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    server = f"server {{ listen 127.0.0.1:{port}; {location.replace(':8501', f':{app_port}')} }}"
    (config := folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch} {server} }}"
    )
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", config]) as process:
        try:
            wait_for(lambda: listening(port))
            yield
        finally:
            process.kill()


@needs_chromium
@pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="no nginx")
def test_through_nginx_under_a_public_name_and_a_base_path(trained, workspace, tmp_path):
    origin = f"http://lab.localhost:{(port := free_port())}"  # Chromium takes any such name for loopback
    with (
        running_app(workspace, "--public-url", f"{origin}/lab/", "--code", CODE) as direct,
        proxy(tmp_path, port, direct.rpartition(":")[2]),
        browser_page(origin) as page,
    ):
        for base in (direct, f"{direct}/", f"{direct}/lab", f"http://127.0.0.1:{port}/lab"):
            assert (requests.get(f"{base}/_stcore/health").text, requests.get(f"{base}/models").status_code) == (
                "ok",
                401,
            )
        page.goto("/lab/data")
        page.get_by_label("Access code").fill(CODE)
        page.keyboard.press("Enter")
        larger_than_nginx_allows = write_csv(tmp_path / "diary.csv", topic_documents(8000))
        page.locator("input[type=file]").set_input_files(larger_than_nginx_allows)
        expect(page.get_by_test_id("stMetric").filter(has_text="Tokens")).to_contain_text("200,000")
        visit(page, "Compare")
        page.reload()
        assert "lovely" in downloaded(page) and page.url.startswith(f"{origin}/lab/compare")
        assert {cookie["path"] for cookie in page.context.cookies() if cookie["name"].startswith("w2v")} == {"/lab"}
        page.goto("/lab")
        page.get_by_role("link", name="Leave the class").click()
        page.get_by_role("button", name="Leave").click()
        expect(page.get_by_label("Access code")).to_be_visible()
        assert page.url == f"{origin}/lab/"


def test_it_prints_its_address_opens_a_browser_and_refuses_other_pages_without_a_lookup(tmp_path, monkeypatch):
    opened, looked_up, port = tmp_path / "opened", tmp_path / "looked up", free_port()
    stand_in(monkeypatch, NO_LOOKUPS.format(str(looked_up)))
    monkeypatch.setenv("BROWSER", f"sh -c 'echo $0 > {opened}' %s")
    monkeypatch.delenv("STREAMLIT_SERVER_HEADLESS", raising=False)
    command = [sys.executable, "-m", "w2v_core", "app", "--port", str(port)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as app:
        try:
            assert wait_for(lambda: opened.exists() and opened.read_text()) == f"http://127.0.0.1:{port}\n"
            stream = f"ws://127.0.0.1:{port}/_stcore/stream"
            with connect(stream, origin=f"http://127.0.0.1:{port}", subprotocols=["streamlit"]):
                pass
            with pytest.raises(InvalidStatus), connect(stream, origin="http://elsewhere.test"):
                pass
            assert "Choose another --port" in w2v("app", "--port", port).stderr
        finally:
            app.kill()
        assert app.stdout.read() == f"Word2Vec Lab is at http://127.0.0.1:{port}  (Ctrl-C stops it)\n"
    assert not looked_up.exists()


def test_a_public_address_is_taken_as_a_browser_would_send_it():
    assert PublicUrl.of("HTTPS://Example.edu:443/Teaching/w2v/") == ("https://example.edu", "/Teaching/w2v")
    assert PublicUrl.of("http://example.edu:8080") == ("http://example.edu:8080", "")
    assert "https://example.edu/lab" in w2v("app", "--public-url", "example.edu/lab").stderr
