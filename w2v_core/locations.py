"""Where this copy of the program is: on the disk, and for browsers."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from w2v_core.errors import UserError

PUBLIC_URL_VARIABLE = "W2V_PUBLIC_URL"  # set by `w2v app --public-url`
_URL = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?((?:/[\w.~@-]+)*)/?", re.IGNORECASE | re.ASCII)

_PACKAGE = Path(__file__).resolve().parent

# The folder from which `python -m w2v_core...` finds this package, whether it is installed or not.
PACKAGE_PARENT = _PACKAGE.parent


def app_folder() -> Path:
    """The folder with app.py and pages/: inside the package in a wheel, beside it in a checkout."""
    return _PACKAGE / "_app" if (_PACKAGE / "_app").exists() else PACKAGE_PARENT


class PublicUrl(NamedTuple):
    """Both are empty with no proxy."""

    origin: str = ""  # as a browser sends it
    base: str = ""  # such as /lab

    @classmethod
    def of(cls, url: str) -> "PublicUrl":
        if not url:
            return cls()
        if not (found := _URL.fullmatch(url.strip())):
            raise UserError(
                f'`public_url` can\'t be "{url}". Give what visitors will type, as in https://example.edu/lab.'
            )
        scheme, port = found[1].lower(), found[3] or ""
        return cls(
            f"{scheme}://{found[2].lower()}{'' if port == {'http': ':80', 'https': ':443'}[scheme] else port}", found[4]
        )

    @classmethod
    def current(cls) -> "PublicUrl":
        return cls.of(os.environ.get(PUBLIC_URL_VARIABLE, ""))
