"""Text formats with a grammar of their own: Weka's ARFF, LIBSVM, and a list of rows in JSON."""

import io
import json
import re
from itertools import islice

from perceptron_core.data.files.cells import check_shape
from perceptron_core.data.files.names import is_label_name
from perceptron_core.data.files.table import Table, numbered_columns
from perceptron_core.errors import InputError, quoted

_ATTRIBUTE = re.compile(r"""@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(\{.*\})?.*""", re.I)
_LIBSVM_ROW = re.compile(r"[-+.\deE]+(\s+qid:\d+)?(\s+\d+:[-+.\deE]+)*")


def is_arff(text: str) -> bool:
    """Say whether the text declares its attributes as Weka does."""
    return re.search(r"^[ \t]*@(relation|attribute)\s", text, re.I | re.M) is not None


def arff_table(text: str) -> Table:
    """Read the table in an ARFF file.

    Its labels are the attribute called class, or else the last.
    """
    import arff  # only this format needs it

    lines = [_plain_arff(line.strip()) for line in io.StringIO(text, newline=None)]
    numbers = [i for i, line in enumerate(lines, start=1) if line and line[0] not in "%@"]
    check_shape(len(numbers), sum(line.startswith("@attribute") for line in lines))
    try:
        found = arff.load(lines)
    except arff.ArffException as error:
        wrong = quoted(lines[error.line - 1])
        raise InputError(
            f"Line {error.line:,} of the ARFF file, {wrong}, does not fit its @attribute lines, or "
            "is out of place."
        ) from None
    except ValueError:
        raise InputError("The ARFF file has an @attribute line that cannot be read.") from None
    cells = [["?" if value is None else str(value) for value in row] for row in found["data"]]
    headers = [name for name, _ in found["attributes"]]
    columns = numbered_columns(headers, list(zip(*cells, strict=True)))
    is_nominal = isinstance(found["attributes"][-1][1], list)
    label = columns[-1] if is_nominal and not any(map(is_label_name, headers)) else None
    return Table(columns, numbers[-len(cells) :], True, label=label)


def _plain_arff(line: str) -> str:
    """Give the line with no comment after it.

    Numbers are declared as text, so they arrive as typed.
    """
    if attribute := _ATTRIBUTE.fullmatch(line):
        return f"@attribute {attribute[1]} {attribute[2] or 'STRING'}"
    if line.casefold().startswith("@relation"):
        return "@relation points"
    return re.sub(r"""%[^'"]*$""", "", line).rstrip()


def is_libsvm(text: str) -> bool:
    """Say whether the first rows are a label and then pairs of index:value."""
    top = [row for _, row in islice(_libsvm_rows(text[:200_000]), 20)]
    has_pairs = [
        _LIBSVM_ROW.match(row) and re.match(r"\S+\s+(qid|\d+):[^\s:]+(\s|$)", row) for row in top
    ]
    return 2 * sum(map(bool, has_pairs)) >= max(len(top), 1) and any(
        _LIBSVM_ROW.fullmatch(row) for row in top
    )


def libsvm_table(text: str) -> Table:
    """Read the table in a LIBSVM file. A feature that a row leaves out is 0."""
    from sklearn.datasets import load_svmlight_file  # it is slow to import

    rows = dict(_libsvm_rows(text))
    check_shape(len(rows), 1)
    for number, row in rows.items():
        indices = [index.lstrip("0") for index in re.findall(r"\s(\d+):", row)]
        places = [(len(index), index) for index in indices]
        if not _LIBSVM_ROW.fullmatch(row) or places != sorted(set(places)):
            raise InputError(
                f"Line {number:,} of the LIBSVM file, {quoted(row)}, must be a label and then "
                "pairs of index:value, with the indices rising."
            )
    try:
        content = io.BytesIO("\n".join(rows.values()).encode())
        x, y = load_svmlight_file(content, zero_based=True)
    except (ValueError, OverflowError) as error:
        raise InputError(f"The LIBSVM file cannot be read: {error}.") from None
    first = 0 if 0 in x.indices else 1
    check_shape(len(rows), x.shape[1] - first + 1)
    values = [*x[:, first:].toarray().T.tolist(), y.tolist()]
    headers = [f"feature {index}" for index in range(first, x.shape[1])] + ["label"]
    cells = [[repr(value).removesuffix(".0") for value in column] for column in values]
    columns = numbered_columns(headers, cells)
    return Table(columns, list(rows), True, label=columns[-1], is_sparse=True)


def _libsvm_rows(text: str) -> list[tuple[int, str]]:
    lines = (line.partition("#")[0].strip() for line in io.StringIO(text, newline=None))
    return [(number, line) for number, line in enumerate(lines, start=1) if line]


def is_json_list(text: str) -> bool:
    """Say whether the text opens a list of lists, or a list of records."""
    return re.match(r"\s*\[\s*[\[{]", text) is not None


def json_table(text: str) -> Table:
    """Read the table in a list that has one list, or one record, for each point."""
    try:
        rows = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except (json.JSONDecodeError, RecursionError):
        raise InputError(
            "The file is a list in brackets, but not valid JSON. Take the brackets away, so that "
            "each row looks like 1.5,2,yes."
        ) from None
    headers = list(rows[0]) if isinstance(rows[0], dict) else [""] * len(rows[0])
    check_shape(len(rows), len(headers))
    cells = []
    for number, row in enumerate(rows, start=1):
        is_alike = type(row) is type(rows[0]) and len(row) == len(headers)
        if not is_alike or (isinstance(row, dict) and row.keys() != rows[0].keys()):
            raise InputError(f"Row {number:,} of the JSON list has other entries than row 1.")
        values = [row[name] for name in headers] if isinstance(row, dict) else row
        if any(isinstance(value, list | dict) for value in values):
            raise InputError(
                f"Row {number:,} of the JSON list has brackets within it. Each row should look "
                "like [1.5, 2, 1]."
            )
        cells.append(["" if value is None else _well_formed(value) for value in values])
    columns = numbered_columns(list(map(_well_formed, headers)), list(zip(*cells, strict=True)))
    return Table(columns, range(1, len(rows) + 1), any(headers), line_noun="row")


def _well_formed(value: object) -> str:
    """JSON can spell half of a character, which could be written nowhere."""
    return str(value).strip().encode(errors="replace").decode()
