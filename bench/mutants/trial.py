"""Decides whether one mutant turns CI red."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from catalogue import Catalogue, Mutant
from ci import CONTROL, Ci, Play
from reach import Group, measure_groups, reaching

# Each command starts the adapter and plays the harness's own probes again, so later commands take more groups.
BATCH_ENDS = (1, 4, 13, None)
# A batch that takes much longer than without the mutant is stopped, to see whether it is red already.
SLOWDOWN, GRACE_SECONDS = 2, 15


class Verdict(NamedTuple):
    outcome: Literal["red", "survived", "unreached", "undecided"]
    detail: str = ""


def batches(groups: list[Group]) -> Iterator[list[Group]]:
    start = 0
    for end in BATCH_ENDS:
        if batch := groups[start:end]:
            yield batch
        start += len(batch)


class Trials:
    def __init__(self, ci: Ci, catalogue: Catalogue, *, is_whole: bool) -> None:
        self.ci, self.catalogue = ci, catalogue
        self.cases = ci.runs_by_case()
        self.groups = None if is_whole else measure_groups(ci, catalogue)
        self.copy = ci.sdk.make_copy(ci.sdk.build / "mutated")

    def judge(self, mutant: Mutant) -> Verdict:
        with self.ci.sdk.changed(self.copy, mutant.file, self.catalogue.text_of(mutant)):
            if self.groups is None:
                return self.judge_cases([], limit=None)
            return self.judge_groups(reaching(self.groups, mutant))

    def judge_groups(self, groups: list[Group]) -> Verdict:
        verdict = Verdict("unreached")
        for batch in batches(groups):
            limit = SLOWDOWN * sum(group.seconds for group in batch) + GRACE_SECONDS
            latest = self.judge_cases([case for group in batch for case in group.cases], limit)
            if latest.outcome == "red":
                return latest
            # A later green batch does not clear up an earlier one that was undecided, or red once.
            if latest.outcome == "undecided" or not verdict.detail:
                verdict = latest
        return verdict

    def judge_cases(self, cases: list[str], limit: float | None) -> Verdict:
        """Red counts if it shows twice with the mutant, and the same cases are then green without it."""
        first = self.ci.play(self.copy, cases, limit=limit)
        if first.is_green:
            return Verdict("survived")
        suspect = next((case for case, _ in first.complaints() if case in self.cases), CONTROL)
        second = first if first.is_steady(suspect) else self.ci.play(self.copy, [suspect])
        if not second.is_green and (verdict := self.against_original([suspect], second)).outcome == "red":
            return verdict
        again = self.ci.play(self.copy, cases)
        if again.is_green:
            was_red = first.complaints() or not first.was_stopped
            return Verdict("survived", f"red only once: {first.cause()}" if was_red else "")
        return self.against_original(cases, again)

    def against_original(self, cases: list[str], red: Play) -> Verdict:
        control = self.ci.play(self.ci.original, cases)
        if control.is_green:
            return Verdict("red", red.cause())
        return Verdict("undecided", f"the unmutated SDK is red too: {control.cause()}")
