"""The docs' table of settings is the declarations'. `make docs` runs this file to rewrite it."""

import re

from tests.helpers import ROOT
from w2v_core.training.settings import Settings

PAGE = ROOT / "docs" / "training.md"


def current_page():
    rows = [
        f"| {one.spec.label} | `{one.flag}` | {one.spec.automatic or ('off' if one.default is False else one.default)} "
        f"| {one.allowed} | {one.spec.help} |"
        for one in Settings.settings()
    ]
    table = "\n".join(["| Setting | Flag | Default | Allowed | Meaning |", "| --- | --- | --- | --- | --- |", *rows])
    page, found = re.subn(
        r"(?<=<!-- settings -->\n).*?(?=<!-- /settings -->)", table + "\n", PAGE.read_text(encoding="utf-8"), flags=re.S
    )
    assert found == 1
    return page


def test_the_table_of_settings_is_current():
    assert PAGE.read_text(encoding="utf-8") == current_page(), "run `make docs`"


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
