"""Not in conftest.py, so that the GPU tests run without Hypothesis."""

from hypothesis import HealthCheck, settings


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )
