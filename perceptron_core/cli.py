"""The `perceptron-lab` command."""

import io
import json
import sys
from typing import Any, BinaryIO

import click
from click.core import ParameterSource

from perceptron_core import limits
from perceptron_core.data.reading import Choices, Reading, UnclearChoice, read_dataset
from perceptron_core.data.table import read_table
from perceptron_core.errors import InputError
from perceptron_core.experiments.sweeps import FAMILIES, USUAL_MARGINS, plan
from perceptron_core.experiments.trials import measured, write_rows
from perceptron_core.learning.lifting import BIASES
from perceptron_core.learning.orders import ORDERS
from perceptron_core.learning.presets import PRESETS
from perceptron_core.learning.settings import RULES, TIES, Settings
from perceptron_core.runs.run import Run
from perceptron_core.runs.summary import step_lines, summary

_DEFAULT = Settings()
_ADVICE = {
    "label": "Say which column holds the labels with --label.",
    "positive": "Choose two with --positive and --negative, or one against the rest with "
    "--positive alone.",
}


@click.group(
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.option("--port", type=click.IntRange(1, 65535), help="[default: the first free from 8501]")
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.version_option(package_name="perceptron-lab")
@click.pass_context
def lab(context: click.Context, port: int | None, host: str, no_browser: bool) -> None:
    """Perceptron Lab. With no command, start the app."""
    if context.invoked_subcommand is None:
        from perceptron_core.web.launch import launch  # Streamlit takes a second to import

        launch(host, port, open_browser=not no_browser)


@lab.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--steps", is_flag=True, help="Include every update.")
@click.option("--label", metavar="COL", help="The labels' column: a header, or a number from 1.")
@click.option("--features", metavar="COL,COL", help="[default: every other column of numbers]")
@click.option("--positive", metavar="NAME", help="The class that is +1.")
@click.option("--negative", metavar="NAME", help="The class that is -1.")
@click.option("--preset", type=click.Choice(list(PRESETS)), help="Other flags override it.")
@click.option("--bias", type=click.Choice(list(BIASES)), default=_DEFAULT.bias)
@click.option("--order", type=click.Choice(list(ORDERS)), default=_DEFAULT.order)
@click.option("--tie", type=click.Choice(list(TIES)), default=_DEFAULT.tie)
@click.option("--rule", type=click.Choice(list(RULES)), default=_DEFAULT.rule)
@click.option("--start", metavar="W,W,W", help="Starting weights, or 'random'.  [default: zero]")
@click.option("--rate", metavar="NUMBER", default="1")
@click.option("--seed", type=int, default=_DEFAULT.seed)
@click.option("--max-updates", type=int, default=_DEFAULT.max_updates)
@click.option("--max-passes", type=int)
@click.option("--first", type=int, default=1, help="The point at which the list starts.")
def train(
    file: BinaryIO,
    as_json: bool,
    steps: bool,
    label: str | None,
    features: str | None,
    positive: str | None,
    negative: str | None,
    preset: str | None,
    **options: Any,
) -> None:
    """Train on the points in FILE, and say what the theorem promises about them."""
    source = click.get_current_context().get_parameter_source
    typed = {name: options[name] for name in options if source(name) != ParameterSource.DEFAULT}
    settings = Settings().checked(**(PRESETS[preset].settings if preset else {}) | typed)
    columns = None if features is None else tuple(features.split(","))
    table = read_table(file.read(limits.FILE_BYTES + 1))
    reading = read_dataset(table, Choices(label, columns, positive, negative))
    run = Run(reading.data, settings)
    if as_json:
        click.echo(json.dumps(run.report(steps) | _file_report(reading)))
        return
    click.echo(summary(run) + "\n\n" + _file_summary(reading))
    if steps:
        click.echo("\n" + "\n".join(step_lines(run)))


@lab.command()
@click.argument("family", type=click.Choice(list(FAMILIES)), default="band")
@click.option("--margins", metavar="G,G", default=",".join(map(str, USUAL_MARGINS)))
@click.option("--trials", type=int, default=100, help="Runs for each margin.")
@click.option("--points", type=int, default=100, help="For the band family.")
@click.option("--dimension", type=int, default=2, help="For the band family.")
@click.option("--seed", type=int, default=0)
@click.option("--order", type=click.Choice(list(ORDERS)), default=_DEFAULT.order)
@click.option("--max-updates", type=int, default=_DEFAULT.max_updates)
def sweep(margins: str, **options: Any) -> None:
    """Train on many sets of a family, and print one CSV row a run."""
    total, trials = plan(margins=margins.replace(",", " ").split(), **options)
    bar = click.progressbar(
        measured(trials), total, file=sys.stderr, hidden=not sys.stderr.isatty()
    )
    with bar as rows:
        if not sys.stdout.isatty():
            return write_rows(rows, sys.stdout)
        table = list(rows)  # on the terminal they would break up the bar
    return write_rows(table, sys.stdout)


def _file_report(reading: Reading) -> dict[str, Any]:
    data = reading.data
    return {
        "features": data.feature_names,
        "label": reading.label.name,
        "positive": data.positive_name or None,
        "negative": data.negative_name or None,
        "notes": reading.notes,
    }


def _file_summary(reading: Reading) -> str:
    return "\n".join([f"Features: {', '.join(reading.data.feature_names)}.", *reading.sentences])


def main() -> None:
    """Run the command. Bad input is one line on standard error, and exit status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe has no γ otherwise
    try:
        lab.main(standalone_mode=False)
    except click.Abort:
        sys.exit(130)
    except click.ClickException as error:
        _refuse(error.format_message())
    except UnclearChoice as error:
        _refuse(f"{error} {_ADVICE[error.choice]}")
    except InputError as error:
        _refuse(str(error))


def _refuse(message: str) -> None:
    click.echo(f"perceptron-lab: {message}", err=True)
    sys.exit(2)
