"""Who the students are, and what they handed in."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from perceptron_core import limits
from perceptron_core.data.files.cells import Row, is_number
from perceptron_core.data.files.records import possible_tables
from perceptron_core.data.files.text import filled
from perceptron_core.data.formatting import counted, series
from perceptron_core.errors import InputError, quoted

_ROWS_SEARCHED = 30
_HEADING = re.compile(
    r"((students?|full|first|last|given|family|user|roll|candidate|sur)[ _'s]*)?"
    r"(names?|id|number|no\.?|e-?mail( address)?|login)|students?|group|section",
    re.I,
)
_WORDS = {"student": ("student", "name"), "trace": ("trace", "weights", "answer")}
"""For each column, the words that its heading may have, with the surest first."""


class Roster(NamedTuple):
    """The names, and a sentence about where they were found."""

    names: list[str]
    understood: str


class Answer(NamedTuple):
    """One row of the answers."""

    row: int
    student: str
    trace: str


def identity(name: str) -> str:
    """Give what stays the same when a name is typed in another letter case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def read_roster(content: bytes) -> Roster:
    """Read the column `student`, or else the first column."""
    tables = possible_tables(content)
    found = [
        (len(row.cells), rows[i + 1 :], j, separator)
        for rows, separator in tables
        for i, row in enumerate(rows[:_ROWS_SEARCHED])
        for j, cell in enumerate(row.cells)
        if identity(cell) == "student"
    ]
    if found:
        width, rows, column, separator = found[0]
        named = [(row.line, _cell(row, column, width, separator)) for row in rows]
        where = "the column student"
    else:
        named, where = _first_column(tables)
    names = _checked(named)
    ends = series([quoted(name) for name in dict.fromkeys([names[0], names[-1]])])
    which = f"The first and last are {ends}." if len(names) > 1 else f"It is {ends}."
    return Roster(names, f"Read {counted(len(names), 'name')} from {where}. {which}")


def _first_column(tables: list[tuple[list[Row], str]]) -> tuple[list[tuple[int, str]], str]:
    if len(tables) > 1 and not tables[0][1]:
        raise InputError("The workbook has several sheets. Head the column of names “student”.")
    # A comma is the least sure of separators, as a name may have one in it.
    rows, separator = max(tables, key=lambda each: (_divided(each[0]), each[1] != ","))
    is_divided = 2 * _divided(rows) > len(rows)
    top = rows[:_ROWS_SEARCHED]
    headers = [i for i, row in enumerate(top) if any(map(_HEADING.fullmatch, row.cells))]
    width = max(len(row.cells) for row in rows) if is_divided and rows else 1
    if headers:
        width, rows = len(top[headers[0]].cells), rows[headers[0] + 1 :]
    elif is_divided:
        rows = rows[next(i for i, row in enumerate(rows) if filled(row.cells) > 1) :]
        rows = rows[1:] if _stands_over_numbers(rows) else rows
    return [(row.line, _cell(row, 0, width, separator)) for row in rows], "the first column"


def _divided(rows: list[Row]) -> int:
    return sum(len(row.cells) > 1 for row in rows)


def _stands_over_numbers(rows: list[Row]) -> bool:
    columns = zip(*(row.cells for row in rows), strict=False)
    return any(
        top and not is_number(top) and rest and all(map(is_number, rest)) for top, *rest in columns
    )


def _cell(row: Row, column: int, width: int, separator: str) -> str:
    """The last column takes what is left of a row, in case it was typed with no quotes."""
    cells = row.cells[column : None if column == width - 1 and separator else column + 1]
    return f"{separator} ".join(cells[: filled(cells)])


def _checked(named: list[tuple[int, str]]) -> list[str]:
    if len(named) > limits.STUDENTS:
        raise InputError(f"A roster may have at most {limits.STUDENTS:,} students.")
    if not named:
        raise InputError("The roster has no names.")
    rows: dict[str, int] = {}
    for row, name in named:
        if not name:
            raise InputError(f"Row {row:,} of the roster has no name.")
        if len(name) > limits.NAME_CHARACTERS:
            raise InputError(
                f"The name in row {row:,} is over the limit of {limits.NAME_CHARACTERS} characters."
            )
        if (earlier := rows.setdefault(identity(name), row)) != row:
            raise InputError(
                f"Rows {earlier:,} and {row:,} of the roster both have {quoted(name)}, so their "
                "answers could not be told apart. Give a column “student” with no name twice."
            )
    return [" ".join(name.split()) for _, name in named]


def read_answers(content: bytes) -> list[Answer]:
    """Read the columns `student` and `trace`. A form's longer headings are understood too."""
    tables = possible_tables(content)
    for rows, separator in tables:
        for i, header in enumerate(rows[:_ROWS_SEARCHED]):
            students, traces = (_headed(header.cells, words) for words in _WORDS.values())
            students = [column for column in students if [column] != traces]
            if not (students and traces):
                continue
            for name, columns in zip(_WORDS, (students, traces), strict=True):
                if len(columns) > 1:
                    some = series([quoted(header.cells[column]) for column in columns[:5]])
                    raise InputError(f"The columns {some} are alike. Head just one “{name}”.")
            if len(rows) > limits.ANSWER_ROWS + i + 1:
                raise InputError(f"The answers may have at most {limits.ANSWER_ROWS:,} rows.")
            width = len(header.cells)
            return [
                Answer(row.line, *(_cell(row, j, width, separator) for j in students + traces))
                for row in rows[i + 1 :]
            ]
    first = max((rows[0].cells for rows, _ in tables if rows), key=len, default=[""])
    raise InputError(
        "The answers need one column headed “student” and one headed “trace”. Their first row has "
        f"{series([quoted(cell) for cell in first[:8]])}."
    )


def _headed(cells: Sequence[str], words: Sequence[str]) -> list[int]:
    headings = list(map(identity, cells))
    for pattern in [words[0], *(rf".*\b{word}\b.*" for word in words)]:
        if found := [j for j, heading in enumerate(headings) if re.fullmatch(pattern, heading)]:
            return found
    return []
