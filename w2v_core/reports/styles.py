"""The look of results, which the app and its reports share."""

from pathlib import Path

RESULT_STYLES = Path(__file__).with_name("results.css")
