"""The `w2v` command: flags in, results on stdout, progress on stderr."""

import io
import sys

import click

from w2v_core.cli import directions, groups, keeping, questions, serving, training, tuning, usage
from w2v_core.cli.output import INTERRUPTED, note, with_flags
from w2v_core.errors import UserError, explained
from w2v_core.garbage import collect_rarely
from w2v_core.version import VERSION


@click.group(
    commands=[
        serving.app,
        *training.COMMANDS,
        *tuning.COMMANDS,
        *keeping.COMMANDS,
        *questions.COMMANDS,
        *usage.COMMANDS,
        *groups.COMMANDS,
        *directions.COMMANDS,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(VERSION)
def w2v() -> None:
    """Learn, train and compare word embeddings. Models are kept in W2V_HOME, else in your user-data folder."""


def main() -> None:
    collect_rarely()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack the letters of a user's words
    try:
        w2v.main(prog_name="w2v", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        note(f"Error: {error.format_message()} See --help.")
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(INTERRUPTED)
    except (UserError, OSError, MemoryError) as failure:
        cause = explained(failure)
        note(f"Error: {with_flags(cause.message, w2v.commands.values())} {cause.remedy.command}".strip())
        sys.exit(1)
