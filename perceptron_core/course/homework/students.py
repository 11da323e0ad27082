"""Who the students are, and what they handed in."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from perceptron_core import limits
from perceptron_core.data.files.cells import Row, is_number
from perceptron_core.data.files.records import possible_tables
from perceptron_core.data.files.text import used_width
from perceptron_core.data.formatting import counted, series
from perceptron_core.errors import InputError, quoted

_ROWS_SEARCHED = 30
_HEADING = re.compile(
    r"((students?|full|first|last|given|family|user|roll|candidate|sur)[ _'s]*)?"
    r"(names?|id|number|no\.?|e-?mail( address)?|login)|students?|group|section",
    re.I,
)
_TITLE_ROWS = 3
_SURE_HEADING = re.compile(r"((students?|full) )?names?|students", re.I)
"""In a single column, only such a word shows that the rows above it are a title."""
_STUDENT_WORD = re.compile(r"student|name|mail|\bid\b", re.I)
_WORDS = {"student": ("student", "name"), "trace": ("trace", "weights", "answer")}
"""For each column, the words that its heading may have, with the surest first."""


class Roster(NamedTuple):
    """The names, and a sentence about where they were found."""

    names: list[str]
    understood: str


class Submission(NamedTuple):
    """One row of the answers."""

    row: int
    student: str
    trace: str


def identity(name: str) -> str:
    """Give what stays the same when a name is typed in another letter case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def likeness(name: str) -> str:
    """Give what also stays the same with no accents, or as "Last, First" for "First Last"."""
    letters = unicodedata.normalize("NFKD", identity(name))
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return " ".join(sorted(plain.replace(",", " ").split()))


def read_roster(content: bytes) -> Roster:
    """Read the column `student`, or else the first column."""
    tables = possible_tables(content)
    headed = ((*table, found) for table in tables if (found := _student_heading(table[0])))
    if chosen := next(headed, None):
        rows, separator, (top, column) = chosen
        width, rows, where = len(rows[top].cells), rows[top + 1 :], "the column student"
    else:
        (rows, separator, width), column, where = _first_column(tables), 0, "the first column"
    names = _checked([(row.line, _cell(row, column, width, separator)) for row in rows])
    ends = series([quoted(name) for name in dict.fromkeys([names[0], names[-1]])])
    which = f"The first and last are {ends}." if len(names) > 1 else f"It is {ends}."
    advice = " To use another column, head it “student”." * (width > 1 and not chosen)
    return Roster(names, f"Read {counted(len(names), 'name')} from {where}. {which}{advice}")


def _student_heading(rows: list[Row]) -> tuple[int, int] | None:
    """Give its row and column. The word may also be someone's role, under another header."""
    for i, row in enumerate(rows[:_ROWS_SEARCHED]):
        cells = list(map(identity, row.cells))
        if "student" in cells:
            j = cells.index("student")
            return (i, j) if _is_alone(rows, i, j) else None
        if "name" in cells:
            break
    return None


def _first_column(tables: list[tuple[list[Row], str]]) -> tuple[list[Row], str, int]:
    """Give the rows beneath any title and header, their separator, and their width."""
    if len(tables) > 1 and not tables[0][1]:
        raise InputError("The workbook has several sheets. Head the column of names “student”.")
    # A comma is the least sure of separators, as a name may have one in it.
    rows, separator = max(tables, key=lambda each: (_divided(each[0]), each[1] != ","))
    widths = [used_width(row.cells) for row in rows]
    is_divided = 2 * sum(width > 1 for width in widths) > len(rows)
    top = next(i for i, width in enumerate(widths) if width > 1) if is_divided else 0
    for i in reversed(range(min(top + 1 if is_divided else _TITLE_ROWS + 1, len(rows)))):
        heading = _HEADING if i <= top else _SURE_HEADING
        cells = enumerate(rows[i].cells)
        if any(heading.fullmatch(cell) and _is_alone(rows, i, j) for j, cell in cells):
            return rows[i + 1 :], separator, len(rows[i].cells)
    top += is_divided and _stands_over_numbers(rows[top:])
    return rows[top:], separator, max(widths) if is_divided else 1


def _is_alone(rows: list[Row], i: int, j: int) -> bool:
    """A heading does not come again in its own column."""
    return all(row.cells[j : j + 1] != [rows[i].cells[j]] for row in rows[i + 1 :])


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
    return f"{separator} ".join(cells[: used_width(cells)])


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


def read_answers(content: bytes, names: Collection[str] = ()) -> list[Submission]:
    """Read the columns `student` and `trace`. A form's longer headings are understood too.

    Of several columns that could be the students', the one with the most of these names is used.
    """
    tables = possible_tables(content)
    for rows, separator in tables:
        for i, header in enumerate(rows[:_ROWS_SEARCHED]):
            students, traces = (_headed(header.cells, words) for words in _WORDS.values())
            students = [column for column in students if [column] != traces]
            if not (students and traces):
                continue
            students = _most_named(rows[i:], names) or students
            for name, columns in zip(_WORDS, (students, traces), strict=True):
                if len(columns) > 1:
                    some = series([quoted(header.cells[column]) for column in columns[:5]])
                    raise InputError(f"The columns {some} are alike. Head just one “{name}”.")
            if len(rows) > limits.ANSWER_ROWS + i + 1:
                raise InputError(f"The answers may have at most {limits.ANSWER_ROWS:,} rows.")
            width = len(header.cells)
            return [
                Submission(row.line, *(_cell(row, j, width, separator) for j in students + traces))
                for row in rows[i + 1 :]
            ]
    first = max((rows[0].cells for rows, _ in tables if rows), key=len, default=[""])
    raise InputError(
        "The answers need one column headed “student” and one headed “trace”. Their first row has "
        f"{series([quoted(cell) for cell in first[:8]])}."
    )


def _most_named(rows: list[Row], names: Collection[str]) -> list[int]:
    known, width = set(map(likeness, names)), len(rows[0].cells)
    counts = Counter(
        j
        for row in rows[1 : _ROWS_SEARCHED + 1]
        for j, cell in enumerate(row.cells[:width])
        if identity(rows[0].cells[j]) == "student" or likeness(cell) in known
    )
    named = [j for j, _ in counts.most_common() if _STUDENT_WORD.search(rows[0].cells[j])]
    return named[:1]


def _headed(cells: Sequence[str], words: Sequence[str]) -> list[int]:
    headings = list(map(identity, cells))
    for pattern in [words[0], *(rf".*\b{word}\b.*" for word in words)]:
        if found := [j for j, heading in enumerate(headings) if re.fullmatch(pattern, heading)]:
            return found
    return []
