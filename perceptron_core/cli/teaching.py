"""The commands for a course: its site, its homework, and the marking of that."""

from pathlib import Path
from typing import Any, BinaryIO

import click

from perceptron_core import limits
from perceptron_core.cli.terminal import progress_line
from perceptron_core.course.homework import assignment
from perceptron_core.course.homework.problems import Request
from perceptron_core.errors import InputError, quoted
from perceptron_core.handouts.homework import gradebook_for, homework_for
from perceptron_core.handouts.writing import write_folder
from perceptron_core.learning.presets import PRESETS
from perceptron_core.scenes.links import USUAL_BASE

_NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("folder", type=_NEW_FOLDER)
@click.option("--lessons", type=_FOLDER, help="A folder of your own lessons, to come first.")
def site(folder: Path, lessons: Path | None) -> None:
    """Write a course site into FOLDER. Any static host can serve it, with no Python of its own."""
    from perceptron_core.site.building import build_site  # no other command needs it

    with progress_line():
        files = build_site(folder, lessons)
    click.echo(f"Wrote {files} files. To try them: python -m http.server --directory {folder}")


@click.command()
@click.argument("roster", type=click.File("rb"))
@click.option("-o", "--output", metavar="FOLDER", type=_NEW_FOLDER, required=True)
@click.option("--points", type=int, default=Request.points, help="In each problem.")
@click.option("--updates", metavar="LOW-HIGH", default=Request.updates, help="That each takes.")
@click.option("--seed", type=int, default=Request.seed, help="Another gives other problems.")
@click.option("--preset", type=click.Choice(list(PRESETS)), default=Request.preset)
@click.option("--base", metavar="URL", default=USUAL_BASE, help="Your site or app, for the links.")
def homework(roster: BinaryIO, output: Path, base: str, **asked: Any) -> None:
    """Make a different problem for each student in ROSTER, with sheets, links and a key."""
    with progress_line():
        earlier = assignment.read_assignment(_assigned(output)) if _has_one(output) else None
        made = homework_for(roster.read(limits.FILE_BYTES + 1), Request(**asked), base, earlier)
        write_folder(output, made.files)
    click.echo(f"Wrote {output}. Print sheets.html or send links.csv, and keep the rest.")
    click.echo("\n".join(made.notes))


@click.command()
@click.argument("folder", type=_FOLDER)
@click.argument("answers", type=click.File("rb"))
def mark(folder: Path, answers: BinaryIO) -> None:
    """Mark ANSWERS, with the columns student and trace, against the homework in FOLDER.

    The gradebook is printed as CSV, and a summary goes to standard error.
    """
    if not _has_one(folder):
        raise InputError(
            f"{quoted(folder)} has no {assignment.NAME}. Give the folder that homework wrote."
        )
    with progress_line():
        book = gradebook_for(_assigned(folder), answers.read(limits.FILE_BYTES + 1))
    click.echo(book.csv(), nl=False)
    click.echo("\n".join(book.summary()), err=True)


def _has_one(folder: Path) -> bool:
    return (folder / assignment.NAME).is_file()


def _assigned(folder: Path) -> bytes:
    return (folder / assignment.NAME).read_bytes()
