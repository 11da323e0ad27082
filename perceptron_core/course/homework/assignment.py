"""The file homework.json, which says who was given which problem. Marking needs nothing else."""

import json
from collections.abc import Mapping

from perceptron_core import limits
from perceptron_core.data.files.cells import check_size, decoded
from perceptron_core.errors import InputError, text_of
from perceptron_core.scenes.document import check_version, read, written
from perceptron_core.scenes.scene import Scene

NAME = "homework.json"
_FORMAT = "perceptron-lab homework"


def assignment_file(problems: Mapping[str, Scene]) -> str:
    """Write each student's scene, one a line."""
    lines = (
        json.dumps({name: written(scene)}, ensure_ascii=False)[1:-1]
        for name, scene in problems.items()
    )
    students = ",\n".join(lines)
    return f'{{"format": "{_FORMAT}", "version": 1, "students": {{\n{students}\n}}}}\n'


def read_assignment(content: bytes) -> dict[str, Scene]:
    """Read that file back."""
    check_size(len(content))
    try:
        document = json.loads(decoded(content), parse_float=str)
        is_ours = document["format"] == _FORMAT and isinstance(document["students"], dict)
    except (ValueError, RecursionError, LookupError, TypeError):
        is_ours = False
    if not is_ours:
        raise InputError(
            f"That is not the file {NAME} that came with the sheets, or it is damaged."
        )
    check_version(document.get("version"))
    if len(document["students"]) > limits.STUDENTS:
        raise InputError(f"Homework may have at most {limits.STUDENTS:,} students.")
    return {text_of("A name", name): read(scene) for name, scene in document["students"].items()}
