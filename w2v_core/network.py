"""What the downloads share: how long they keep trying, and what they say of a failure."""

import os
import time
from collections.abc import Callable
from http import HTTPStatus

import requests

from w2v_core.errors import UserError

PAUSES: tuple[float, ...] = (0.5, 1, 2, 4, 6)  # seconds, between tries that bring nothing
_NAP = 0.25
_NO_ADDRESS = (requests.exceptions.MissingSchema, requests.exceptions.InvalidSchema, requests.exceptions.InvalidURL)


def check_certificates() -> None:
    if (path := os.environ.get("REQUESTS_CA_BUNDLE")) and not os.path.exists(path):
        raise UserError(f"REQUESTS_CA_BUNDLE names {path}, and there is no such file. Correct it, and start again.")


def may_pass(error: requests.RequestException) -> bool:
    """A busy server or a broken connection is worth another try. A refusal or a certificate is not."""
    if isinstance(error, requests.HTTPError) and error.response is not None:
        status = error.response.status_code
        return status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.TOO_MANY_REQUESTS
    return not _is_certificate(error) and not isinstance(error, _NO_ADDRESS)


def pause(failures: int, on_waiting: Callable[[], object] = lambda: None) -> bool:
    """After so many in a row. False, at once, if that was the last try. `on_waiting` may raise, to cancel."""
    if failures > len(PAUSES):
        return False
    until = time.monotonic() + PAUSES[failures - 1]
    while (left := until - time.monotonic()) > 0:
        on_waiting()
        time.sleep(min(left, _NAP))
    return True


def cause_of(error: requests.RequestException | None, server: str) -> str:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"{server} answered with error {error.response.status_code}."
    if isinstance(error, _NO_ADDRESS):
        return f"{server}'s address is no web address. It must start with https:// or http://."
    if error and _is_certificate(error):
        return (
            f"{server}'s certificate could not be verified. On a network that inspects traffic, as a campus may, set "
            "REQUESTS_CA_BUNDLE to the file of that network's certificates and start again. Check the clock too."
        )
    return f"{server} can't be reached, or the connection keeps breaking."


def _is_certificate(error: requests.RequestException) -> bool:
    return isinstance(error, requests.exceptions.SSLError) and "certificate" in str(error).lower()
