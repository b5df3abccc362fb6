"""The worker that waits for a click on Start."""

import numpy as np
import pytest

import w2v_core
from tests.helpers import wait_for
from w2v_core import api
from w2v_core.workspace.jobs import launching

SETTINGS = {"dim": 16, "epochs": 5, "sample": 0, "device": "cpu"}


@pytest.fixture
def standby(monkeypatch):
    monkeypatch.setattr(launching, "STANDBY", standby := launching.Standby())
    standby.start()
    yield standby
    wait_for(lambda: standby._waiting)
    process = standby._waiting
    standby.dismiss()
    assert process.returncode == 0


@pytest.mark.parametrize("killed", [False, True])
def test_it_trains_the_same_vectors_and_another_takes_its_place(standby, trained, topics_csv, killed):
    first = standby._waiting
    if killed:
        first.kill()
        first.wait()
    run = api.start_training(topics_csv, **SETTINGS)
    wait_for(lambda: api.find_model(run).status == "ready")
    np.testing.assert_array_equal(w2v_core.load(run).vectors, w2v_core.load(trained).vectors)
    assert wait_for(lambda: standby._waiting) is not first and (first.returncode == 0) != killed
