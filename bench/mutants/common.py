"""Paths, errors and the cache, for the other modules of bench/mutants."""

import hashlib
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = ROOT / "target" / "mutants"


class MutantsError(Exception):
    """The input is bad, or the measurement cannot be made."""


def log(message: str) -> None:
    print(message, file=sys.stderr)


def digest(*parts: str | Path) -> str:
    """A short hash of texts and of the contents of files."""
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.read_bytes() if isinstance(part, Path) else part.encode()).digest())
    return whole.hexdigest()[:16]


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise MutantsError(f"{path} is damaged ({error}); delete it") from None


def write_json(path: Path, value: object) -> None:
    """An interruption leaves the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".unfinished")
    unfinished.write_text(json.dumps(value))
    unfinished.replace(path)


def cached(path: Path, make: Callable[[], object]) -> Any:
    if not path.exists():
        write_json(path, make())
    return read_json(path)
