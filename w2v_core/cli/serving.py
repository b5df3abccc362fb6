"""The command that starts the app, for one person or for a class."""

import os
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress

import click

from w2v_core.api import CODE_VARIABLE, Classroom, Workspace
from w2v_core.cli.output import note
from w2v_core.errors import UserError
from w2v_core.locations import PUBLIC_URL_VARIABLE, PublicUrl, app_folder

_CLASS_UPLOAD_MB = 100  # Streamlit holds each upload in memory
_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"
_PORTS = range(8501, 8601)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="The port on this machine.  [default: 8501, or the next]")
@click.option("--browser/--no-browser", default=None, help="Open it in a browser.  [default: unless behind a proxy]")
@click.option("--classroom", is_flag=True, help="Serve the network. Visitors need the access code.")
@click.option("--public-url", envvar=PUBLIC_URL_VARIABLE, help="Serve a class through a proxy, at this address.")
@click.option("--code", envvar=CODE_VARIABLE, help="For a class: the access code.  [default: made up]")
@click.option("--address", help="For a class: listen on this address.  [default: all; 127.0.0.1 behind a proxy]")
def app(
    port: int | None,
    browser: bool | None,
    classroom: bool,
    public_url: str | None,
    code: str | None,
    address: str | None,
) -> None:
    """Open the app in a browser."""
    public = PublicUrl.of(public_url or "")
    if not (classroom or public.origin) and (code or address):
        raise UserError("--code and --address are for a class. Add --classroom, or --public-url.")
    address = address or (_EVERYWHERE if classroom and not public.origin else _LOOPBACK)
    port = _free_port(address, [port] if port else _PORTS[:1] if public.origin else _PORTS)
    here = _LOOPBACK if address in (_EVERYWHERE, "::") else address
    url = f"http://{f'[{here}]' if ':' in here else here}:{port}{public.base}"
    # Headless, Streamlit asks nothing and changes nothing in the user's home. For its welcome it would advertise, and
    # ask an outside service for this machine's address.
    options = {
        "server.port": port,
        "server.address": address,
        "server.headless": True,
        "logger.hideWelcomeMessage": True,
    }
    if classroom or public.origin:
        options |= _open_class(code, public, f"http://{socket.gethostname()}:{port}" if address == _EVERYWHERE else url)
    if browser is None:
        browser = not public.origin and _has_screen()
    threading.Thread(
        target=_announce, args=[here, port, public.origin + public.base or url, browser], daemon=True
    ).start()

    from streamlit.web.cli import main

    flags = [f"--{name}={value}" for name, value in options.items()]
    with suppress(click.Abort):  # Ctrl-C is the way to end it
        main(["run", str(app_folder() / "app.py"), *flags], standalone_mode=False)


def _open_class(code: str | None, public: PublicUrl, on_network: str) -> dict[str, object]:
    room = Classroom.open(Workspace.default(), code)
    os.environ |= {CODE_VARIABLE: room.code, PUBLIC_URL_VARIABLE: public.origin + public.base}
    os.environ.setdefault("OMP_NUM_THREADS", str(max(1, (os.cpu_count() or 1) - 1)))  # one core is left for the pages
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # visitors are the parallelism; its threads would only spin
    note(f"Visitors open   {public.origin + public.base or on_network}")
    note(f"Access code     {room.code}")
    note(f"Your own code   {room.host_code}  (opens your workspace: keep it off the projector)")
    proxied = {"server.baseUrlPath": public.base, "server.corsAllowedOrigins": public.origin} if public.origin else {}
    return {"server.allowedHosts": "*", "server.maxUploadSize": _CLASS_UPLOAD_MB, **proxied}


def _free_port(address: str, ports: range | list[int]) -> int:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    for port in ports:
        try:
            socket.create_server((address, port), family=family).close()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "There is no such address"
        else:
            return port
    raise UserError(
        f"The app can't listen on {address}, port {ports[-1]}. {cause}. Choose another --port or --address."
    )


def _has_screen() -> bool:
    """With none, Python would open a text browser in this terminal."""
    if os.environ.get("STREAMLIT_SERVER_HEADLESS", "").lower() in ("true", "1"):
        return False
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def _announce(address: str, port: int, url: str, browser: bool) -> None:
    while True:
        with suppress(OSError), socket.create_connection((address, port), 1):
            break
        time.sleep(0.1)
    click.echo(f"Word2Vec Lab is at {url}  (Ctrl-C stops it)")
    if browser:
        webbrowser.open(url)
