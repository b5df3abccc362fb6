"""Where this copy of the program is."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# The folder from which `python -m w2v_core...` finds this package, whether it is installed or not.
PACKAGE_PARENT = _PACKAGE.parent


def app_folder() -> Path:
    """The folder with app.py and pages/: inside the package in a wheel, beside it in a checkout."""
    return _PACKAGE / "_app" if (_PACKAGE / "_app").exists() else PACKAGE_PARENT
