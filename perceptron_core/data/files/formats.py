"""From a file's bytes to a table. Its format is told by its content, never by its name."""

import io
import re
import zipfile

from perceptron_core import limits
from perceptron_core.data.files import arrays, structured
from perceptron_core.data.files.cells import Row, begin_reading, decoded
from perceptron_core.data.files.layout import gathered, table_of
from perceptron_core.data.files.table import Table
from perceptron_core.data.files.text import text_rows
from perceptron_core.data.files.workbook import DAMAGED, sheet_rows
from perceptron_core.errors import InputError

_AS_CSV = "Save its table as CSV."
_WITH_PANDAS = "Read it with pandas, and write it out with to_csv."
_UNPACK = "Unpack it, and open the table that is inside."
_COPY = "Copy its table into a spreadsheet, and save that as CSV or xlsx."

_OTHER_FILES = [
    (rb"%PDF-", "a PDF document", _COPY),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0", "a picture", "Type its numbers out."),
    (rb"\xd0\xcf\x11\xe0", "an old Excel (xls) or Office file, or has a password", _AS_CSV),
    (
        rb"\x1f\x8b",
        "compressed with gzip, or is R's RData or rds",
        f"{_UNPACK} In R, use write.csv.",
    ),
    (rb"BZh\d1AY", "compressed with bzip2", _UNPACK),
    (rb"\xfd7zXZ", "compressed with xz", _UNPACK),
    (rb"\x28\xb5\x2f\xfd", "compressed with Zstandard", _UNPACK),
    (rb"7z\xbc\xaf|Rar!\x1a", "a 7-Zip or RAR archive", _UNPACK),
    (rb".{257}ustar", "a tar archive", _UNPACK),
    (rb"PAR1\x15|PAR1\0", "in the Parquet format", _WITH_PANDAS),
    (rb"ARROW1|FEA1", "in the Feather format", _WITH_PANDAS),
    (rb"MATLAB 7\.3", "a MATLAB file of version 7.3", "Save it again with save -v7."),
    (rb"\x89HDF", "in the HDF5 format", _AS_CSV),
    (rb"Octave-1-", "in Octave's binary format", "Save it again with save -v7."),
    (rb"SQLite format", "an SQLite database", _AS_CSV),
    (rb"\x80[\x02-\x05]", "a Python pickle, which can run code when it is read", _AS_CSV),
    (rb"RD[AX][23]\n|X\n\0\0", "R's RData or rds", "Save its table with write.csv."),
    (rb"\$FL[23]", "an SPSS file", _AS_CSV),
    (rb"<stata_dta>", "a Stata file", _AS_CSV),
    (rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*", "a SAS file", _AS_CSV),
]
_OTHER_TEXTS = [
    (
        r"version https?://\S+\s+oid ",
        "a Git LFS pointer, not the table that it stands for",
        "Fetch the table with git lfs pull, or download the raw file.",
    ),
    (
        r"(?i)<(!doctype html|html|head|body|table)\b",
        "a web page (HTML)",
        f"Download the raw file. Or: {_COPY}",
    ),
    (r"<\?xml", "in XML", _AS_CSV),
    (r"\{\\rtf", "in rich text (RTF)", "Save it as plain text."),
    (r"%%MatrixMarket", "in the Matrix Market format", _AS_CSV),
    (r"\\(begin|documentclass)\b", "in LaTeX", "Write each row like 1.5,2,yes."),
    (r'\{\s*"cells"', "a Jupyter notebook", "Write its table out with to_csv or numpy.savetxt."),
    (r"\{[^\n]*\}\s*\n\s*\{", "in JSON Lines", _WITH_PANDAS),
    (r'\{\s*"', "in JSON, but is not a saved scene or a list of rows", _AS_CSV),
    (
        r"(?s)(?=# (Created by Octave|name: )).*?# name: [^\n]*\n.*?# name: ",
        "in Octave's text format, with several variables",
        "Save it again with save -v7.",
    ),
]
_OTHER_ARCHIVES = {
    "content.xml": ("an OpenDocument file (ods)", "Save it as CSV or xlsx."),
    "word/document.xml": ("a Word document", _COPY),
    "ppt/presentation.xml": ("a PowerPoint file", _COPY),
    "xl/workbook.bin": ("a binary workbook (xlsb)", "Save it as CSV or xlsx."),
    "Index/Document.iwa": ("an Apple Numbers file", "Export it as CSV or xlsx."),
}


def read_table(
    content: bytes, sheet: str | None = None, first_line: int | None = None, least_width: int = 2
) -> Table:
    """Read the table in a file. `sheet` names one of its sheets or arrays."""
    found = read_rows(content, sheet)
    return found if isinstance(found, Table) else table_of(*found, first_line, least_width)


def read_rows(
    content: bytes, sheet: str | None = None
) -> Table | tuple[list[Row], list[tuple[int, str]], str]:
    """Give a table, if the format fixes its layout. Otherwise its rows, comments and separator."""
    begin_reading(len(content))
    try:
        return _rows(content, sheet)
    except ModuleNotFoundError:  # as on the static site
        raise InputError(f"This kind of file can be read only in the full app. {_AS_CSV}") from None


def _rows(
    content: bytes, sheet: str | None
) -> Table | tuple[list[Row], list[tuple[int, str]], str]:
    if is_workbook(content):
        return *sheet_rows(content, sheet), ""
    if content.startswith(b"\x93NUMPY"):
        return arrays.npy_table(content, sheet)
    if content.startswith(b"MATLAB 5.0 MAT"):
        return arrays.mat_table(content, sheet)
    if content.startswith(b"PK\x03\x04"):
        return arrays.npz_table(content, sheet)
    text = decoded(content)
    check_kind(text)
    if structured.is_arff(text):
        return structured.arff_table(text)
    if structured.is_libsvm(text):
        return structured.libsvm_table(text)
    if structured.is_json_list(text):
        return structured.json_table(text)
    rows, comments, separator = text_rows(text)
    return gathered(rows), comments, separator


def is_workbook(content: bytes) -> bool:
    """Say whether it is an xlsx file. A file of a known kind that cannot be read is refused."""
    for start, kind, advice in _OTHER_FILES:
        if re.match(start, content, re.S):
            raise _refusal(kind, advice)
    return content.startswith(b"PK\x03\x04") and not _is_npz(content)


def check_kind(text: str) -> None:
    """Refuse text that is in a known format, but not one that can be read."""
    text = text.lstrip()
    for start, kind, advice in _OTHER_TEXTS:
        if re.match(start, text):
            raise _refusal(kind, advice)


def _is_npz(content: bytes) -> bool:
    """Say whether a zip archive holds arrays or a workbook. Any other is refused."""
    try:
        parts = {part.filename: part for part in zipfile.ZipFile(io.BytesIO(content)).infolist()}
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError(DAMAGED) from None
    for name in parts.keys() & _OTHER_ARCHIVES.keys():
        raise _refusal(*_OTHER_ARCHIVES[name])
    is_npz = all(name.endswith(".npy") for name in parts)
    if not is_npz and not any(name.startswith("xl/") for name in parts):
        raise _refusal("a zip archive", _UNPACK)
    if sum(part.file_size for part in parts.values()) > limits.UNPACKED_BYTES:
        most = limits.UNPACKED_BYTES // 10**6
        raise InputError(f"The file unpacks to more than the limit of {most} MB.")
    return is_npz


def _refusal(kind: str, advice: str) -> InputError:
    return InputError(f"The file is {kind}. {advice}")
