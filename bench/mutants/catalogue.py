"""All mutants of an SDK, and samples of them.

Each language's `mutate` program reads a job on stdin, as JSON: a directory `root`, the `files` in it, and `leftOut`,
a regular expression for the SOURCE or SOURCE::DEFINITION that scope.toml leaves out. It puts probes into the files,
and prints a list of mutants, each with the fields of `Mutant` but `id`.
"""

import bisect
import difflib
import itertools
import json
import re
import shutil
import subprocess
import tomllib
from dataclasses import dataclass
from typing import Any

from common import HERE, MutantsError, cached, digest, log
from sdks import Sdk

SCOPE = HERE / "scope.toml"


@dataclass(frozen=True)
class Mutant:
    id: str
    file: str
    source: str
    """The file before it was bundled."""
    kind: str
    start: int
    end: int
    """With `start`, the characters of the file that `replacement` replaces."""
    replacement: str
    probe: int
    """The number of a probe that is passed whenever this code runs."""


def left_out(sdk: Sdk) -> str:
    try:
        patterns = [pattern for rule in tomllib.loads(SCOPE.read_text())[sdk.name] for pattern in rule["patterns"]]
        choices = "|".join(".*".join(map(re.escape, pattern.split("*"))) for pattern in patterns)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise MutantsError(f"{SCOPE} must have [[{sdk.name}]] tables with `patterns`: {error!r}") from None
    return rf"^(?:{choices})(?:$|\.)"


class Catalogue:
    def __init__(self, sdk: Sdk) -> None:
        self.sdk = sdk
        self.texts = {name: path.read_text("utf-8") for name, path in sdk.files().items()}
        tools = sorted(path for path in sdk.tools.iterdir() if path.is_file())
        self.hash = digest(sdk.version_hash(), sdk.adapter_hash(), left_out(sdk), HERE / "catalogue.py", *tools)
        directory = sdk.build / f"catalogue-{self.hash}"
        self.probed = directory / "probed"
        self.mutants = {entry["id"]: Mutant(**entry) for entry in cached(directory / "mutants.json", self.generate)}

    def generate(self) -> list[dict[str, Any]]:
        log(f"Listing the mutants of {self.sdk.name}")
        root = self.sdk.make_copy(self.probed) / self.sdk.packages
        shutil.copy(self.sdk.tools / f"hits{self.sdk.suffix}", root)
        job = json.dumps({"root": str(root), "files": list(self.texts), "leftOut": left_out(self.sdk)})
        listed = subprocess.run(self.sdk.mutate_command(), input=job.encode(), stdout=subprocess.PIPE, check=True)
        line_starts = {
            file: [0, *(found.end() for found in re.finditer("\n", text))] for file, text in self.texts.items()
        }
        # Two kinds of edit can give the same text. The first is kept.
        distinct: dict[tuple[str, int, int, str], dict[str, Any]] = {}
        for entry in json.loads(listed.stdout):
            file, start, end, replacement = edit = entry["file"], entry["start"], entry["end"], entry["replacement"]
            original = self.texts[file][start:end]
            if original != replacement:
                line = bisect.bisect(line_starts[file], start)
                place = f"{file}:{line}:{start - line_starts[file][line - 1] + 1}"
                distinct.setdefault(
                    edit, {"id": f"{place}:{entry['kind']}:{digest(original, replacement)[:6]}", **entry}
                )
        return list(distinct.values())

    def named(self, name: str) -> Mutant:
        if name not in self.mutants:
            raise MutantsError(f"{self.sdk.name} has no mutant `{name}`; --list shows the ids of a sample")
        if not self.sdk.compiles(self.text_of(self.mutants[name])):
            raise MutantsError(f"the mutant `{name}` does not compile, so it is in no sample")
        return self.mutants[name]

    def sample(self, seed: int, count: int) -> list[Mutant]:
        """A larger sample begins with the smaller one, and leaving out more code replaces only that code's mutants."""
        if count > len(self.mutants):
            raise MutantsError(f"--count is {count}, but {self.sdk.name} has only {len(self.mutants)} mutants")
        shuffled = sorted(self.mutants.values(), key=lambda mutant: digest(str(seed), mutant.id))
        return list(itertools.islice((one for one in shuffled if self.sdk.compiles(self.text_of(one))), count))

    def text_of(self, mutant: Mutant) -> str:
        text = self.texts[mutant.file]
        return text[: mutant.start] + mutant.replacement + text[mutant.end :]

    def diff(self, mutant: Mutant) -> str:
        before, after = self.texts[mutant.file].split("\n"), self.text_of(mutant).split("\n")
        return "\n".join(difflib.unified_diff(before, after, mutant.source, mutant.source, lineterm="", n=4))
