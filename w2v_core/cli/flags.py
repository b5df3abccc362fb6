"""The flags that several commands share."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from w2v_core.api import Declared
from w2v_core.errors import UserError

Command = Callable[..., Any]

_TESTS = {"is": "values", "has": "has", "from": "low", "to": "high"}
_NAME_THE_COLUMN = "Name the column that chooses the part, with --by."

file_argument = click.argument("file", required=False)
name_flag = click.option("--name", required=True, help="What to call the model.")
count_flag = click.option("-k", default=10, show_default=True, help="How many to list.")


def listing_flags(command: Command) -> Command:
    rare = "List only words seen so often; 1 lists all.  [default: by the size of the text, and the word's own count]"
    command = click.option("--hide-names", is_flag=True, help="Leave out words that are often capitalised.")(command)
    return click.option("--min-count", type=int, help=rare)(command)


def setting_flags(declared: type[Declared], without: str = "") -> Callable[[Command], Command]:
    """A flag for each declared setting. One that isn't given arrives as None."""

    def add(command: Command) -> Command:
        for setting in reversed([one for one in declared.settings() if one.name != without]):
            spec = setting.spec
            command = click.option(
                f"{setting.flag}/--no-{setting.flag[2:]}" if setting.kind is bool else setting.flag,
                type=click.Choice(setting.choices, case_sensitive=False) if setting.choices else setting.kind,
                metavar="CODE" if spec.allowed else None,
                default=None,
                help=f"{spec.help}  [default: {spec.automatic or setting.default}]",
            )(command)
        return command

    return add


def reading_flags(command: Command) -> Command:
    guessed = "  [default: guessed]"
    for option in (
        click.option("--sheet", help=f"Of a workbook.{guessed}"),
        click.option("--header/--no-header", default=None, help=f"Whether a row names the columns.{guessed}"),
        click.option("--separator", help=f"A character, tab, or none for a document on each line.{guessed}"),
        click.option("--encoding", help=f"Such as utf-8, cp1252 or mac-roman.{guessed}"),
        click.option("--column", help=f"The column that holds the text.{guessed}"),
    ):
        command = option(command)
    return command


def condition_flags(command: Command) -> Command:
    """The flags that choose documents by their columns arrive as one argument, `part`."""

    @click.option("--by", help="Take only part of the text, chosen by this column.")
    @click.option("--value", "values", multiple=True, help="With --by: a value to take. Give it once for each.")
    @click.option("--has", multiple=True, help="With --by: a word that the cell holds, among any others.")
    @click.option("--from", "low", type=float, help="With --by: the lowest number or year to take.")
    @click.option("--to", "high", type=float, help="With --by: the highest.")
    @_conditions_flag("--where", "A further condition.")
    @wraps(command)
    def gathered(by: str | None, where: Sequence[tuple[str, str, str]], **others: Any) -> Any:
        first = {name: value for name in _TESTS.values() if (value := others.pop(name)) not in (None, ())}
        if first and by is None:
            raise UserError(_NAME_THE_COLUMN)
        conditions = ([] if by is None else [{"column": by, **first}]) + _conditions(where)
        return command(part=conditions or None, **others)

    return gathered


def where_flag(command: Command) -> Command:
    """For a command whose --by means something else. It arrives as `part`."""

    @_conditions_flag("--where", "Take only the documents that meet this condition.")
    @wraps(command)
    def gathered(where: Sequence[tuple[str, str, str]], **others: Any) -> Any:
        return command(part=_conditions(where) or None, **others)

    return gathered


def group_flags(command: Command) -> Command:
    """The flags that choose two groups of documents."""

    @click.option("--by", help="The column that tells two groups apart.")
    @click.option("--at", type=float, help="With --by: the number or year at which the second group starts.")
    @click.option("--value", "values", multiple=True, help="Or a value for each group. One stands against the rest.")
    @_conditions_flag("--first", "In place of --by: a condition for the first group.")
    @_conditions_flag("--second", "One for the second, which is otherwise the rest.")
    @click.option("--hold", metavar="COLUMN", help="Compare only documents that are alike in this column.")
    @click.option("--unit", metavar="COLUMN|document", help="What counts as one.  [default: any column of few sources]")
    @where_flag
    @wraps(command)
    def gathered(first: Sequence[tuple[str, str, str]], second: Sequence[tuple[str, str, str]], **others: Any) -> Any:
        if second and not first:
            raise UserError("--second needs --first.")
        return command(parts=[_conditions(side) for side in (first, second) if side], **others)

    return gathered


def part_flags(command: Command) -> Command:
    """Those, and `--tokens`: the setting, or the size of the part."""

    @condition_flags
    @click.option(
        "--tokens",
        multiple=True,
        metavar="words|as-is|letters|N",
        help="As-is cuts at white space only, for ids, tags and text that is already cut. Letters drops digits too. "
        "A number draws the part's documents at random up to that size.  [default: words]",
    )
    @wraps(command)
    def gathered(part: list[dict[str, Any]] | None, tokens: Sequence[str], **others: Any) -> Any:
        for value in tokens:
            if not value.isdecimal():
                others["tokens"] = value.lower()
            elif part:
                part[0]["tokens"] = int(value)
            else:
                raise UserError(_NAME_THE_COLUMN)
        return command(part=part, **others)

    return gathered


def _conditions_flag(flag: str, help: str) -> Callable[[Command], Command]:
    kinds = (str, click.Choice(list(_TESTS), case_sensitive=False), str)
    metavar = "COLUMN is|has|from|to VALUE"
    return click.option(flag, type=kinds, multiple=True, metavar=metavar, help=f"{help} Give it once for each.")


def _conditions(where: Sequence[tuple[str, str, str]]) -> list[dict[str, Any]]:
    """Of the values for one column, any will do."""
    by_column: dict[str, dict[str, Any]] = {}
    for column, test, value in where:
        condition, key = by_column.setdefault(column.casefold(), {"column": column}), _TESTS[test]
        condition[key] = click.FLOAT(value) if key in ("low", "high") else [*condition.get(key, []), value]
    return list(by_column.values())


def given(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}
