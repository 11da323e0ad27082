"""The commands."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import click

from perceptron_core import limits
from perceptron_core.cli.loading import load, run_options
from perceptron_core.cli.questions import questions
from perceptron_core.cli.terminal import progress_line
from perceptron_core.course.checker import check_trace
from perceptron_core.data.files.cells import decoded
from perceptron_core.errors import InputError, quoted
from perceptron_core.experiments.sweeps import FAMILIES, USUAL_MARGINS, plan
from perceptron_core.experiments.trials import measured, write_rows
from perceptron_core.learning.orders import ORDERS
from perceptron_core.player.beyond import playback_for
from perceptron_core.player.offline import offline_page, write_page
from perceptron_core.runs.summary import step_lines, summary, tally_lines
from perceptron_core.runs.verdict import ending
from perceptron_core.runs.visit_table import visit_lines
from perceptron_core.scenes.exports import trace_csv, trace_latex, visits_csv, visits_latex


@click.group(
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.option("--port", type=click.IntRange(1, 65535), help="[default: the first free from 8501]")
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option(
    "--lessons",
    type=click.Path(exists=True, file_okay=False, resolve_path=True),
    help="A folder of more lessons.",
)
@click.version_option(package_name="perceptron-lab")
@click.pass_context
def lab(
    context: click.Context, port: int | None, host: str, no_browser: bool, lessons: str | None
) -> None:
    """Perceptron Lab. With no command, start the app."""
    if context.invoked_subcommand is None:
        from perceptron_core.web.host.launch import launch  # Streamlit is slow to import

        launch(host, port, not no_browser, lessons)


@lab.command()
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--steps", is_flag=True, help="Include every update.")
@click.option("--visits", is_flag=True, help="Include every visit.")
@click.option("--predict", metavar="X,X", multiple=True, help="A new place to predict at.")
@click.option("--u", metavar="U,U", help="A direction, for Freund and Schapire's bound.")
@click.option("--gamma", metavar="G", help="A margin, for the same.")
@run_options
def train(as_json: bool, steps: bool, visits: bool, **options: Any) -> None:
    """Train on the table or saved scene in FILE, and say what the theorem promises about it."""
    with progress_line():
        loaded = load(**options)
        run, fractions = loaded.run(), loaded.style.fractions
        asked, said = questions(run, loaded, options)
        if as_json:
            asked |= {"visits": run.visits()} if visits else {}
            parts = [json.dumps(run.report(steps) | loaded.report | asked)]
        else:
            parts = [summary(run, fractions), "\n".join(loaded.sentences), "\n".join(said)]
            parts += ["\n".join(tally_lines(run))] if steps or visits else []
            parts += ["\n".join(step_lines(run, fractions))] if steps else []
            parts += ["\n".join(visit_lines(run, fractions))] if visits else []
    click.echo("\n\n".join(filter(None, parts)))


@lab.command()
@run_options
@click.argument("trace", type=click.File("rb"))
def check(trace: BinaryIO, **options: Any) -> None:
    """Check the trace in TRACE against the run on FILE.

    The status is 0 if it is right, 1 if it is wrong, and 2 if either file cannot be read.
    """
    loaded = load(**options)
    verdict = check_trace(loaded.data, loaded.settings, decoded(trace.read(limits.FILE_BYTES)))
    click.echo(verdict.message)
    sys.exit(0 if verdict.ok else 1)


@lab.command()
@click.option(
    "-o", "--output", metavar="FILENAME", required=True, help="Ends in .html, .csv or .tex."
)
@click.option("--visits", is_flag=True, help="In a table, give a row to every visit.")
@run_options
def export(output: str, visits: bool, **options: Any) -> None:
    """Save the run on FILE as one HTML page that plays with no server, or as a table."""
    _check_not_read(output, [options[name] for name in ("file", "labels", "test", "test_labels")])
    ending_of_name = Path(output).suffix.casefold()
    if visits and ending_of_name not in (".csv", ".tex"):
        raise InputError("--visits is for a table. Give -o a name that ends in .csv or .tex.")
    with progress_line():
        loaded = load(**options)
        if ending_of_name == ".csv":
            page = (visits_csv if visits else trace_csv)(run := loaded.run())
        elif ending_of_name == ".tex":
            page = (visits_latex if visits else trace_latex)(
                run := loaded.run(), loaded.style.fractions
            )
        else:
            page = offline_page(
                playback_for(run := loaded.page_run(), loaded.style), step=loaded.step
            )
    if output == "-":
        click.echo(page, nl=False)
    else:
        write_page(page, output)
    click.echo(f"Wrote {output}. {ending(run)}", err=True)


def _check_not_read(output: str, inputs: list[BinaryIO | None]) -> None:
    """Another spelling of the name, or a link, is the same file too."""
    for file in filter(None, inputs):
        with suppress(OSError):  # there is no such output yet
            if os.path.samestat(os.fstat(file.fileno()), Path(output).stat()):
                raise InputError(
                    f"{quoted(output)} holds the data, and would be overwritten. "
                    "Give -o another name, such as run.html."
                )


@lab.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--lessons",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of your own lessons, to come first.",
)
def site(folder: Path, lessons: Path | None) -> None:
    """Write a course site into FOLDER. Any static host can serve it, with no Python of its own."""
    from perceptron_core.site.building import build_site  # no other command needs it

    with progress_line():
        files = build_site(folder, lessons)
    click.echo(f"Wrote {files} files. To try them: python -m http.server --directory {folder}")


@lab.command()
@click.argument("family", type=click.Choice(list(FAMILIES)), default="band")
@click.option("--margins", metavar="G,G", default=",".join(map(str, USUAL_MARGINS)))
@click.option("--trials", type=int, default=100, help="Runs for each margin.")
@click.option("--points", type=int, default=100, help="For the band family.")
@click.option("--dimension", type=int, default=2, help="For the band family.")
@click.option("--seed", type=int, default=0)
@click.option("--order", type=click.Choice(list(ORDERS)), default="cyclic")
@click.option("--max-updates", type=int, default=limits.DEFAULT_UPDATES)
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
