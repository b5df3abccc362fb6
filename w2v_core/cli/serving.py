"""The command that starts the app, for one person or for a class."""

import os
import socket
import subprocess
import sys

import click

from w2v_core.api import CODE_VARIABLE, Classroom, Workspace
from w2v_core.cli.output import note
from w2v_core.errors import UserError
from w2v_core.locations import app_folder

_CLASS_UPLOAD_MB = 100  # Streamlit holds each upload in memory


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="The port on this machine.  [default: 8501]")
@click.option("--classroom", is_flag=True, help="Serve the network. Visitors need the access code.")
@click.option("--code", envvar=CODE_VARIABLE, help="With --classroom: the access code.  [default: made up]")
@click.option("--address", help="With --classroom: listen only on this address.  [default: all]")
def app(port: int | None, classroom: bool, code: str | None, address: str | None) -> None:
    """Open the app in a browser."""
    options: dict[str, object] = {"server.port": port} if port else {}
    if classroom:
        options |= _classroom_options(code, address, port or 8501)
    elif code or address:
        raise UserError("--code and --address are for a classroom. Add --classroom.")
    # -P keeps an app.py or a w2v_core in the current folder from being imported in place of ours.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(app_folder() / "app.py")]
    command += [f"--{name}={value}" for name, value in options.items()]
    if os.name == "posix":
        os.execv(sys.executable, command)
    sys.exit(subprocess.call(command))


def _classroom_options(code: str | None, address: str | None, port: int) -> dict[str, object]:
    room = Classroom.open(Workspace.default(), code)
    os.environ[CODE_VARIABLE] = room.code
    os.environ.setdefault("OMP_NUM_THREADS", str(max(1, (os.cpu_count() or 1) - 1)))  # one core is left for the pages
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # visitors are the parallelism; its threads would only spin
    note(f"Visitors open   http://{address or socket.gethostname()}:{port}")
    note(f"Access code     {room.code}")
    note(f"Your own code   {room.host_code}  (opens your workspace: keep it off the projector)")
    return {
        "server.port": port,
        "server.address": address or "0.0.0.0",
        "server.allowedHosts": "*",
        "server.headless": "true",
        "server.maxUploadSize": _CLASS_UPLOAD_MB,
        "logger.hideWelcomeMessage": "true",  # for that, Streamlit would ask an outside service for our address
    }
