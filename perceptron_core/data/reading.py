"""From a table to a dataset: which column is the label, which are features, which rows count."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from perceptron_core import limits
from perceptron_core.data.cells import SAMPLE_ROWS, is_missing, is_number, too_many_features
from perceptron_core.data.classes import (
    Classes,
    classes_like,
    distinct_classes,
    many_classes,
    two_classes,
)
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.notation import counted, series
from perceptron_core.data.numbers import (
    FLOAT_DIGITS,
    Integers,
    exact,
    over_common_scale,
    packed,
    short_decimals,
)
from perceptron_core.data.table import Column, Table
from perceptron_core.errors import InputError, UnclearChoice, quoted

_LABEL_HEADERS = {"label", "labels", "class", "target", "species", "outcome", "category"}
_INDEX_HEADERS = {"id", "index", "idx", "row", "rownames", "#", "no", "no.", "unnamed: 0"}
_MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_SHORT_DECIMAL = re.compile(rf"(?=.{{1,{FLOAT_DIGITS}}}$)[-+]?\d*\.?\d*")
_FEW_CLASSES = 10
_LINES_LISTED = 5


@dataclass(frozen=True)
class Choices:
    """What the user said about a file. Anything left as None is worked out from the file."""

    label: str | None = None
    features: tuple[str, ...] | None = None
    positive: str | None = None
    negative: str | None = None
    comma: str | None = None
    """What a comma within a number marks: "decimal" or "thousands"."""
    many: bool = False
    """Whether every class is kept, for the many-class rule."""


@dataclass(frozen=True)
class Reading:
    """A dataset, and how the file was understood."""

    data: Dataset
    label: Column
    notes: list[str]
    """One sentence for each thing that was left out."""

    @property
    def sentences(self) -> list[str]:
        """The columns in use and which class is which, then the notes."""
        data = self.data
        sides = [
            (data.class_name(y), sign + "1" * (not data.classes)) for y, sign in data.signs.items()
        ]
        classes = series([f"“{name}” is {sign}" for name, sign in sides if name])
        names = self.data.feature_names
        features = f"Features: {', '.join(names)}."
        if len(names) > _FEW_CLASSES:
            features = f"Features: {len(names)}, from {names[0]} to {names[-1]}."
        return [features, f"Labels: {self.label.mention}, where {classes}.", *self.notes]


def read_like(table: Table, like: Dataset, choices: Choices | None = None) -> Reading:
    """Test points: a second table, read with the features and the classes of a first."""
    choices = choices or Choices()
    if any(name.endswith(", standardised") for name in like.feature_names):
        raise InputError("These points were standardised, and a second file's would not match.")
    if choices.features is None and like.feature_names:
        names = tuple(re.sub(r"^column (?=\d+$)", "", name) for name in like.feature_names)
        choices = replace(choices, features=names)
    reading = read_dataset(table, choices, like)
    if reading.data.dimension != like.dimension:
        raise InputError(
            f"The test points have {counted(reading.data.dimension, 'feature')}, and the training "
            f"points {like.dimension}."
        )
    return reading


def read_dataset(table: Table, choices: Choices, like: Dataset | None = None) -> Reading:
    """The points and labels in a table."""
    named = None if choices.features is None else [table.column(name) for name in choices.features]
    label = (
        label_column(table, named or []) if choices.label is None else table.column(choices.label)
    )
    features = feature_columns(table, label) if named is None else named
    _check_features(features, label)

    used = [label, *features]
    gaps = {i for column in used for i, cell in enumerate(column.cells) if is_missing(cell)}
    names = [name for name in label.cells if not is_missing(name)]
    classes = _classes(names, label, choices, like)
    left_out = set(names) - set(classes.label_of)
    others = {i for i, name in enumerate(label.cells) if name in left_out}
    rows = [i for i in range(len(table.lines)) if i not in gaps and i not in others]
    if not rows:
        if blank := [column for column in used if all(map(is_missing, column.cells))]:
            raise InputError(f"There are no values in {blank[0].mention}.")
        raise InputError("Every row has a missing value, or a class that is not in use.")

    data = Dataset(
        *_numbers(table, features, rows, choices.comma),
        np.array([classes.label_of[label.cells[i]] for i in rows], dtype=np.int8),
        tuple(column.name for column in features),
        classes.positive,
        classes.negative,
        classes.names,
    )
    unused = [column for column in table.columns if column not in used] if named is None else []
    return Reading(data, label, _notes(table, unused, sorted(gaps - others), len(others)))


def _classes(names: list[str], label: Column, choices: Choices, like: Dataset | None) -> Classes:
    is_chosen = choices.positive is not None or choices.negative is not None
    if like is not None and (like.positive_name or like.negative_name):
        return classes_like(names, like.positive_name, like.negative_name)
    if choices.many:
        if is_chosen:
            raise InputError("The many-class rule keeps every class, so none is + or −.")
        return many_classes(names, None if like is None else like.classes)
    try:
        return two_classes(names, choices.positive, choices.negative)
    except InputError as error:
        if is_chosen:
            raise
        raise UnclearChoice(f"The labels are in {label.mention}. {error}", "positive") from None


def label_column(table: Table, features: Sequence[Column] = ()) -> Column:
    """The column named as a label, or else the last or first one if it holds a few classes."""
    columns = [c for c in table.columns if c not in features and not _is_index(c, table)]
    named = [column for column in columns if column.header.casefold() in _LABEL_HEADERS]
    if len(named) == 1 or len(columns) == 1:
        return (named or columns)[0]
    likely = named or [column for column in columns if _holds_classes(column)]
    words = [column for column in likely if not column.is_numeric]
    # A truth table has two values in every column, and its output last.
    is_truth_table = likely == columns and not words and not named
    for found in (words, likely, likely[-1:] if is_truth_table else []):
        if len(found) == 1:
            return found[0]
    ends = [column for column in likely if column in (columns[0], columns[-1])]
    if len(ends) == 1:
        return ends[0]
    if likely:
        options = " or ".join(column.mention for column in (ends or likely)[:4])
        raise UnclearChoice(f"The labels could be in {options}.", "label")
    raise UnclearChoice("No column looks like labels: none has just a few classes.", "label")


def feature_columns(table: Table, label: Column) -> list[Column]:
    """Every column of numbers but the label and a row index."""
    return [c for c in table.columns if c is not label and c.is_numeric and not _is_index(c, table)]


def _holds_classes(column: Column) -> bool:
    present = [cell for cell in column.cells[: 10 * SAMPLE_ROWS] if not is_missing(cell)]
    classes = distinct_classes(present)
    if len(classes) <= 2:
        return bool(classes)
    whole = all(isinstance(key, str) or key.denominator == 1 for key in classes)
    return whole and len(classes) <= min(
        _FEW_CLASSES, len(present) // (3 if column.is_numeric else 2)
    )


def _is_index(column: Column, table: Table) -> bool:
    if column is not table.columns[0]:
        return False
    if table.has_header:
        return not column.header or column.header.casefold() in _INDEX_HEADERS
    top = list(column.cells[:SAMPLE_ROWS])
    counts_up = any(top == [str(first + i) for i in range(len(top))] for first in (0, 1))
    return counts_up and len(top) >= _FEW_CLASSES and len(table.columns) > 3


def _check_features(features: list[Column], label: Column) -> None:
    if not features:
        raise InputError(f"There is no column of coordinates beside the labels in {label.mention}.")
    if label in features:
        raise InputError(f"The labels, {label.mention}, cannot also be a feature.")
    if len(features) > limits.FEATURES:
        raise too_many_features(len(features))


def _numbers(
    table: Table, features: list[Column], rows: list[int], comma: str | None
) -> tuple[Integers, int]:
    """The chosen cells as whole numbers over one scale."""
    cells = [column.cells[i] for i in rows for column in features]
    shape = len(rows), len(features)

    def place(index: int) -> str:
        row, column = divmod(index, len(features))
        return f"Line {table.lines[rows[row]]:,}, {features[column].mention},"

    for index, cell in enumerate(cells):
        if not is_number(cell):
            raise InputError(f"{place(index)} must be a number, not {quoted(cell)}.")
    commas = [index for index, cell in enumerate(cells) if "," in cell]
    if commas and comma is None:
        could_be_thousands = all(_MAYBE_THOUSANDS.fullmatch(cells[i]) for i in commas)
        if any("." in cell for cell in cells) or (could_be_thousands and table.separator != ";"):
            raise UnclearChoice(
                f"{place(commas[0])} has {quoted(cells[commas[0]])}, where the comma could mark "
                "decimals or thousands.",
                "comma",
            )
    for index in commas if comma == "thousands" else ():
        if not _MAYBE_THOUSANDS.fullmatch(cells[index]):
            raise InputError(
                f"{place(index)} has {quoted(cells[index])}, which is not in thousands."
            )
    cells = [c.replace(",", "" if comma == "thousands" else ".").replace("−", "-") for c in cells]
    plain = all(map(_SHORT_DECIMAL.fullmatch, cells))
    if plain and (short := short_decimals(np.array(cells, dtype=np.float64).reshape(shape))):
        return short
    values = [exact(cell, place(i)) for i, cell in enumerate(cells)]
    numerators, scale = over_common_scale(values, bounded=True)
    return packed(numerators).reshape(shape), scale


def _notes(table: Table, unused: list[Column], gaps: list[int], others: int) -> list[str]:
    notes = []
    if table.title_lines:
        notes.append(f"Left out as a title or note: {_lines(sorted(table.title_lines))}.")
    for column in unused:
        reason = "a row index" if _is_index(column, table) else "not numbers"
        notes.append(f"Left out as {reason}: {column.mention}.")
    if gaps:
        lines = _lines([table.lines[i] for i in gaps])
        notes.append(f"Left out {counted(len(gaps), 'row')} with a missing value: {lines}.")
    if others:
        notes.append(f"Left out {counted(others, 'row')} of other classes.")
    return notes


def _lines(lines: list[int]) -> str:
    shown = [str(line) for line in lines[:_LINES_LISTED]]
    more = [f"{len(lines) - len(shown):,} more"] if len(lines) > len(shown) else []
    return ("line " if len(lines) == 1 else "lines ") + series(shown + more)
