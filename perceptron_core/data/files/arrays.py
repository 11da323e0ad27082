"""Files of arrays: NumPy's .npy and .npz, and MATLAB's .mat. Nothing in them is ever unpickled."""

import io
import math
import warnings
import zipfile
from collections.abc import Callable
from typing import IO, Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from perceptron_core import limits
from perceptron_core.data.files import names
from perceptron_core.data.files.cells import check_shape
from perceptron_core.data.files.table import Column, Table, numbered_columns
from perceptron_core.data.files.workbook import chosen_part
from perceptron_core.data.formatting import series
from perceptron_core.errors import InputError, quoted

Arrays: TypeAlias = dict[str, NDArray[Any]]


def npy_table(content: bytes, _part: str | None) -> Table:
    """Read the table in a .npy file."""
    return _table(_loaded(".npy", lambda: {"": _npy(io.BytesIO(content))}), None)


def npz_table(content: bytes, part: str | None) -> Table:
    """Read the table in a .npz file."""

    def load() -> Arrays:
        archive = zipfile.ZipFile(io.BytesIO(content))
        return {name[:-4]: _npy(archive.open(name)) for name in archive.namelist()}

    return _table(_loaded(".npz", load), part)


def mat_table(content: bytes, part: str | None) -> Table:
    """Read the table in a .mat file."""
    from scipy.io import loadmat, whosmat  # SciPy is slow to import
    from scipy.sparse import issparse

    def load() -> Arrays:
        file: Any = io.BytesIO(content)  # SciPy's stubs allow only a path
        stated = [each for each in whosmat(file) if each[2] != "struct"]
        _check_cells(sum(math.prod(shape) for _, shape, _ in stated))
        wanted = [name for name, _, _ in stated]
        found: dict[str, Any] = loadmat(file, variable_names=wanted)
        dense = {
            k: cast(Any, v).toarray() if issparse(v) else v for k, v in found.items() if k in wanted
        }
        return {name: _without_cells(array) for name, array in dense.items()}

    return _table(_loaded(".mat", load), part)


def _loaded(kind: str, load: Callable[[], Arrays]) -> Arrays:
    try:
        with warnings.catch_warnings(action="ignore"):
            return load()
    except (InputError, ModuleNotFoundError):
        raise
    except Exception:  # the readers pass on whatever their parsers raise
        raise InputError(f"The {kind} file is damaged. Save it again, or save it as CSV.") from None


def _npy(file: IO[bytes]) -> NDArray[Any]:
    form = np.lib.format
    is_first_version = form.read_magic(file) == (1, 0)
    read_header = form.read_array_header_1_0 if is_first_version else form.read_array_header_2_0
    shape, _, dtype = read_header(file)
    if dtype.hasobject:
        raise InputError(
            "The file holds an array of Python objects. Reading it would mean unpickling it, which "
            "can run code. Save the array with astype(float) or astype(str)."
        )
    _check_cells(math.prod(shape) * max(dtype.itemsize // 8, 1))
    file.seek(0)
    return np.asarray(np.load(file, allow_pickle=False))


def _check_cells(cells: int) -> None:
    if cells > limits.FILE_CELLS:
        raise InputError(f"The file has more than the limit of {limits.FILE_CELLS:,} cells.")


def _without_cells(array: NDArray[Any]) -> NDArray[Any]:
    """MATLAB keeps a list of words as a cell array, which has an array in each place."""
    if array.dtype != object:
        return array
    words = ["".join(map(str, np.ravel(cell))) for cell in array.flat]
    return np.array(words).reshape(array.shape)


def _table(arrays: Arrays, part: str | None) -> Table:
    """Give a matrix with its vector of labels, a matrix alone, or several vectors side by side."""
    for name, array in list(arrays.items()):
        if array.dtype.names:
            arrays = {k: v for k, v in arrays.items() if k != name}
            arrays |= {field: array[field] for field in array.dtype.names}
    sized = {name: array for name, array in arrays.items() if array.size > 1 or len(arrays) == 1}
    vectors = {k: v.ravel() for k, v in sized.items() if v.size == max(v.shape, default=1)}
    matrices = {k: v for k, v in sized.items() if v.ndim == 2 and k not in vectors}
    if not matrices:
        if len({len(vector) for vector in vectors.values()}) != 1 or len(vectors) < len(sized):
            raise InputError(f"No array has one point a row. {_shapes(arrays)}")
        columns = numbered_columns(list(vectors), [_cells(each) for each in vectors.values()])
        return _of_floats(columns, None, [])

    labels = {k: v for k, v in vectors.items() if _may_be_labels(k, v)}
    pairs = {
        f"{x},{y}": (x, y) for x in matrices for y in labels if len(labels[y]) in matrices[x].shape
    }
    pairs |= {x: (x, "") for x in matrices if not any(x == pair[0] for pair in pairs.values())}
    alike = [name for name, (x, _) in pairs.items() if x.casefold() == (part or "").casefold()]
    x, y = pairs[alike[0] if len(alike) == 1 else chosen_part(list(pairs), part, "array")]
    if not y and any(map(names.is_output_name, sized.keys() - {x})):
        raise InputError(f"No array has one label for each row of {quoted(x)}. {_shapes(arrays)}")
    is_turned = bool(y) and len(labels[y]) != len(matrices[x])
    matrix = matrices[x].T if is_turned else matrices[x]
    check_shape(len(matrix), matrix.shape[1] + 1)
    cells = [_cells(column) for column in (*matrix.T, *([labels[y]] if y else []))]
    columns = numbered_columns([""] * matrix.shape[1] + ([y] if y else []), cells)
    notes = [f"Each column of {quoted(x)} is a point."] if is_turned else []
    if others := [quoted(name) for name in arrays if name not in (x, y)]:
        notes.append(f"Left out as other arrays: {series(others[:8])}.")
    return _of_floats(columns, columns[-1] if y else None, notes)


def _of_floats(columns: list[Column], label: Column | None, notes: list[str]) -> Table:
    rows = range(1, len(columns[0].cells) + 1)
    return Table(columns, rows, bool(columns[0].header), None, label, tuple(notes), "row", True)


def _may_be_labels(name: str, vector: NDArray[Any]) -> bool:
    if name.casefold().startswith("y") or names.is_output_name(name):
        return True
    return len(vector) > 3 and Column(0, name, _cells(vector)).holds_classes


def _cells(vector: NDArray[Any]) -> list[str]:
    """Each float is written as the shortest decimal for its own type, as `train` takes it."""
    check_shape(len(vector), 1)
    if vector.dtype.kind == "S":
        return [cell.decode(errors="replace").strip() for cell in vector.tolist()]
    text = (vector.astype(np.int8) if vector.dtype.kind == "b" else vector).astype(str)
    return [cell.strip() for cell in text.tolist()]


def _shapes(arrays: Arrays) -> str:
    shapes = [
        f"{quoted(name) if name else 'one array'} of shape {array.shape}"
        for name, array in list(arrays.items())[:8]
    ]
    return f"The file has {series(shapes) if shapes else 'no arrays'}."
