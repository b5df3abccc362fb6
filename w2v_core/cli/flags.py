"""The flags that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from w2v_core.api import Declared
from w2v_core.errors import UserError

Command = Callable[..., Any]

file_argument = click.argument("file", required=False)
column_flag = click.option("--column", help="The column that holds the text.  [default: guessed]")
name_flag = click.option("--name", required=True, help="What to call the model.")
count_flag = click.option("-k", default=10, show_default=True, help="How many to list.")


def setting_flags(declared: type[Declared]) -> Callable[[Command], Command]:
    """A flag for each declared setting. One that isn't given arrives as None."""

    def add(command: Command) -> Command:
        for setting in reversed(declared.settings()):
            spec = setting.spec
            command = click.option(
                f"{setting.flag}/--no-{setting.flag[2:]}" if setting.kind is bool else setting.flag,
                type=click.Choice(setting.choices, case_sensitive=False) if setting.choices else setting.kind,
                default=None,
                help=f"{spec.help}  [default: {spec.automatic or setting.default}]",
            )(command)
        return command

    return add


def part_flags(command: Command) -> Command:
    """The flags that choose part of a corpus arrive as one argument, `part`."""

    @click.option("--by", help="Take only part of the text, chosen by this column.")
    @click.option("--value", "values", multiple=True, help="With --by: a value to take. Give it once for each.")
    @click.option("--from", "low", type=float, help="With --by: the lowest number or year to take.")
    @click.option("--to", "high", type=float, help="With --by: the highest.")
    @click.option("--tokens", type=int, help="With --by: draw documents at random up to this size.")
    @wraps(command)
    def gathered(by: str | None, values: tuple[str, ...], **others: Any) -> Any:
        part = given({"values": values or None} | {name: others.pop(name) for name in ("low", "high", "tokens")})
        if part and by is None:
            raise UserError("Name the column that chooses the part, with --by.")
        return command(part=None if by is None else {"column": by, **part}, **others)

    return gathered


def given(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}
