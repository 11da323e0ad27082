"""From a table and the user's choices to a dataset, with an account of how it was understood."""

import re
from dataclasses import dataclass, replace

import numpy as np

from perceptron_core import limits
from perceptron_core.data.classes import Classes, classes_like, many_classes, two_classes
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.files import columns
from perceptron_core.data.files.cells import UNSAVED_FORMULA, is_missing, too_many_features
from perceptron_core.data.files.float_noise import without_float_noise
from perceptron_core.data.files.label_column import Labels, label_column, unsaved_formulas
from perceptron_core.data.files.table import Column, Table, listed_lines
from perceptron_core.data.files.values import exact_cells
from perceptron_core.data.formatting import counted, series
from perceptron_core.errors import InputError, UnclearChoice, quoted

_FEATURES_LISTED = 10
_FEW_ROWS = 4
"""So few rows may count up by chance."""


@dataclass(frozen=True)
class Choices:
    """What the user said about a file. Anything left as None is worked out from the file.

    A column is given as `Table.column` takes it.
    """

    label: str | int | None = None
    features: tuple[str | int, ...] | None = None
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
    """One sentence for each thing that was left out, changed or chosen."""
    needs_a_look: bool = False
    """Whether the reader dropped what may be a feature, or made a choice that could be wrong."""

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
        if len(names) > _FEATURES_LISTED:
            features = f"Features: {len(names)}, from {names[0]} to {names[-1]}."
        return [features, f"Labels: {self.label.mention}, where {classes}.", *self.notes]


def read_dataset(table: Table, choices: Choices, like: Dataset | None = None) -> Reading:
    """Read the points and labels in a table."""
    named = None if choices.features is None else _named_columns(table, choices.features)
    if choices.label is None:
        label, runners_up = label_column(table, named or [])
    else:
        label, runners_up = Labels(table.column(choices.label))
    features = columns.feature_columns(table, label) if named is None else named
    _check_columns(table, features, label)
    if named is None:
        columns.check_features(features, table)

    used = [label, *features]
    gaps = {i for column in used for i, cell in enumerate(column.cells) if is_missing(cell)}
    spelling = {cell: without_float_noise(cell) for cell in dict.fromkeys(label.cells)}
    names = [spelling[cell] for cell in label.cells]
    classes = _classes([name for name in names if not is_missing(name)], label, choices, like)
    left_out = {name for name in spelling.values() if not is_missing(name)} - set(classes.label_of)
    others = {i for i, name in enumerate(names) if name in left_out}
    rows = [i for i in range(len(table.lines)) if i not in gaps and i not in others]
    if not rows:
        if blank := [column for column in used if all(map(is_missing, column.cells))]:
            raise InputError(f"There are no values in {blank[0].mention}.")
        raise InputError("Every row has a missing value, or a class that is not in use.")

    numerators, scale, noise = exact_cells(table, features, rows, choices.comma)
    data = Dataset(
        numerators,
        scale,
        np.array([classes.label_of[names[i]] for i in rows], dtype=np.int8),
        tuple(column.name for column in features),
        classes.positive,
        classes.negative,
        classes.names,
    )
    plain, doubts = _column_notes(table, used) if named is None else ([], [])
    doubts += [f"The labels could also be in {column.mention}." for column in runners_up[:3]]
    notes = [*table.notes, *plain, *doubts, *_row_notes(table, sorted(gaps - others), len(others))]
    if like is None and len(set(data.labels.tolist())) == 1:
        notes.append("Warning: every point is in one class, so there is nothing to separate.")
    return Reading(data, label, notes + noise, bool(doubts))


def read_like(table: Table, like: Dataset, choices: Choices | None = None) -> Reading:
    """Read test points: a second table, read with the features and the classes of a first."""
    choices = choices or Choices()
    if any(name.endswith(", standardised") for name in like.feature_names):
        raise InputError("These points were standardised, and a second file's would not match.")
    if choices.features is None and like.feature_names:
        table = _with_zeros(table, like.feature_names) if table.is_sparse else table
        choices = replace(choices, features=_same_features(table, like.feature_names))
    reading = read_dataset(table, choices, like)
    if reading.data.dimension != like.dimension:
        raise InputError(
            f"The test points have {counted(reading.data.dimension, 'feature')}, and the training "
            f"points {like.dimension}."
        )
    return reading


def _same_features(table: Table, names: tuple[str, ...]) -> tuple[str | int, ...] | None:
    """Columns are matched by header, or by number where the first file had no header."""
    numbers = [int(found[1]) for name in names if (found := re.fullmatch(r"column (\d+)", name))]
    if len(numbers) == len(names):
        return tuple(numbers)
    if not table.has_header:
        return None
    if absent := [name for name in names if not table.headed(name)]:
        raise InputError(f"There is no column {quoted(absent[0])}, which was trained on.")
    return names


def _with_zeros(table: Table, names: tuple[str, ...]) -> Table:
    absent = [name for name in names if name.startswith("feature ") and not table.headed(name)]
    zeros = ["0"] * len(table.lines)
    added = [Column(j, name, zeros) for j, name in enumerate(absent, len(table.columns) + 1)]
    return replace(table, columns=table.columns + added)


def _named_columns(table: Table, names: tuple[str | int, ...]) -> list[Column]:
    """Under a header of numbers, one list must not hold both headers and positions."""
    digits = [name for name in names if isinstance(name, str) and name.strip().isdecimal()]
    positions = [name for name in digits if not table.headed(name)]
    if positions and len(positions) < len(digits):
        raise InputError(
            f"This table's headers are numbers, and none of them is {quoted(positions[0])}. "
            "Name each feature by its header."
        )
    return [table.column(name) for name in names]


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


def _check_columns(table: Table, features: list[Column], label: Column) -> None:
    unsaved = [
        c for c in (table.columns if not features else [label]) if UNSAVED_FORMULA in c.cells
    ]
    if unsaved:
        raise unsaved_formulas(unsaved[0])
    if not features:
        others = [
            c for c in table.columns if c is not label and c.sample and columns.why_not_numbers(c)
        ]
        why = (
            f" In {others[0].mention}, {quoted(others[0].sample[0])} is not a plain number."
            if others
            else ""
        )
        raise InputError(
            f"There is no column of coordinates beside the labels in {label.mention}.{why}"
        )
    if label in features:
        raise InputError(f"The labels, {label.mention}, cannot also be a feature.")
    if len(features) > limits.FEATURES:
        raise too_many_features(len(features))


def _column_notes(table: Table, used: list[Column]) -> tuple[list[str], list[str]]:
    """Give notes on the columns that were surely left out rightly, and on doubtful ones."""
    plain, doubts = [], []
    for column in table.columns:
        # With just two features, only the first column is doubted, as that is where a count stands.
        is_feature = column in used[1:] and len(used) > 2 and len(column.cells) > _FEW_ROWS
        is_feature = is_feature and (len(used) > 3 or column is table.columns[0])
        if is_feature and (suspected := columns.suspicion(column, table)):
            doubts.append(f"Kept as a feature, though it could be {suspected}: {column.mention}.")
        elif column in used:
            continue
        elif reason := columns.bookkeeping(column, table):
            plain.append(f"Left out as {reason}: {column.mention}.")
        elif reason := columns.why_not_numbers(column):
            doubts.append(f"Left out as {reason}: {column.mention}.")
        else:
            plain.append(f"Left out as not numbers: {column.mention}.")
    return plain, doubts


def _row_notes(table: Table, gaps: list[int], others: int) -> list[str]:
    notes = []
    if gaps:
        lines = listed_lines([table.lines[i] for i in gaps], table.line_noun)
        notes.append(f"Left out {counted(len(gaps), 'row')} with a missing value: {lines}.")
    if others:
        notes.append(f"Left out {counted(others, 'row')} of other classes.")
    return notes
