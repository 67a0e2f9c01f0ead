"""The verdicts so far. They are saved after each mutant, so that a command can be resumed."""

from catalogue import Mutant
from ci import Ci
from common import digest, read_json, write_json
from trial import Verdict


class Results:
    """One file for each SDK version and choice of cases. Each verdict names the harness and adapter that gave it."""

    def __init__(self, ci: Ci) -> None:
        self.current = ci.hash
        self.path = ci.sdk.build / f"results-{digest(ci.sdk.version_hash(), ci.selection_hash)}.json"
        self.entries = read_json(self.path) if self.path.exists() else {}

    def verdict(self, mutant: Mutant) -> Verdict:
        entry = self.entries[mutant.id]
        return Verdict(entry["outcome"], entry["detail"])

    def is_red(self, mutant: Mutant) -> bool:
        return mutant.id in self.entries and self.verdict(mutant).outcome == "red"

    def is_current(self, mutant: Mutant) -> bool:
        entry = self.entries.get(mutant.id)
        return entry is not None and entry["ci"] == self.current and entry["outcome"] != "undecided"

    def add(self, mutant: Mutant, verdict: Verdict, seconds: float) -> None:
        self.entries[mutant.id] = {**verdict._asdict(), "ci": self.current, "seconds": round(seconds, 1)}
        write_json(self.path, self.entries)

    def mark_outdated(self, mutants: list[Mutant]) -> None:
        for mutant in mutants:
            if mutant.id in self.entries:
                self.entries[mutant.id]["ci"] = None
        write_json(self.path, self.entries)
