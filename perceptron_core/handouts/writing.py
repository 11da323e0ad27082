"""Writing a file, or a folder over an earlier edition of it without harm to anyone else's files."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path

from perceptron_core.errors import InputError, quoted, unwritable

_RECORD = ".written-by-perceptron-lab.json"


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files, and remove those that an earlier call wrote and this one does not.

    A file that someone else has written or changed is never replaced or removed.
    """
    try:
        own = _untouched(folder)
        for name, content in files.items():
            path = folder / name
            if (
                name not in own
                and path.exists()
                and (path.is_dir() or path.read_bytes() != content)
            ):
                raise InputError(
                    f"The folder already has {quoted(name)}, which Perceptron Lab did not write or "
                    "which has been changed since. Move it away, or choose another folder."
                )
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        record = {name: _digest(content) for name, content in files.items()}
        (folder / _RECORD).write_text(json.dumps(record, indent=1), encoding="utf-8")
        for name in own - set(files):
            (folder / name).unlink()
            for parent in Path(name).parents[:-1]:
                with suppress(OSError):  # it is not empty
                    (folder / parent).rmdir()
    except OSError as error:
        raise unwritable(error.filename or folder, error) from None


def _untouched(folder: Path) -> set[str]:
    try:
        record = dict(json.loads((folder / _RECORD).read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return set()
    paths = {name: (folder / name).resolve() for name in record}
    return {
        name
        for name, path in paths.items()
        if path.is_relative_to(folder.resolve())
        and path.is_file()
        and _digest(path.read_bytes()) == record[name]
    }


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def write_file(content: bytes, path: str | PathLike[str]) -> None:
    """Save it. A failure is both an `OSError` and an `InputError`."""
    try:
        Path(path).write_bytes(content)
    except OSError as error:
        raise unwritable(path, error) from None
    except ValueError:
        raise InputError(f"path must be the name of a file, not {quoted(path)}.") from None
