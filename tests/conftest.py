import os
import signal
from pathlib import Path

import pytest

import w2v_core
from tests.helpers import topic_documents, write_csv
from w2v_core import Workspace


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    """Every test has an empty workspace, which is also the default one."""
    monkeypatch.setenv("W2V_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("W2V_MIRROR", "unset:")  # no test can reach the real catalogue by mistake
    monkeypatch.delenv("W2V_CLASSROOM_CODE", raising=False)
    return Workspace(tmp_path / "home")


@pytest.fixture(autouse=True)
def heed_ctrl_c():
    """A background shell job would pass on its deafness to it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def topics_csv(tmp_path):
    return write_csv(tmp_path / "topics.csv", topic_documents())


@pytest.fixture
def trained(topics_csv):
    """The name of a small trained model."""
    return w2v_core.train(topics_csv, name="topics", dim=16, epochs=5, sample=0, device="cpu")["name"]


@pytest.fixture
def real_data():
    if not os.environ.get("W2V_TEST_DATA"):
        pytest.skip("W2V_TEST_DATA does not name a folder with the film plots and the GoogleNews sample")
    return Path(os.environ["W2V_TEST_DATA"])


@pytest.fixture
def server(workspace):
    from tests.browser import running_app

    with running_app(workspace) as address:
        yield address


@pytest.fixture
def page(server):
    from tests.browser import browser_page

    with browser_page(server) as page:
        yield page
