"""Which cases reach which mutants.

Each group of cases is played in a process of its own, on a copy of the SDK with probes. So code that runs once in a
process, at load time or to fill a cache, counts for every group that needs it.
"""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from catalogue import Catalogue, Mutant
from ci import Ci
from common import cached, digest, log

RUNS_IN_GROUP = 40


@dataclass(frozen=True)
class Group:
    cases: list[str]
    seconds: float
    hits: dict[str, int]
    """By the probe's number."""
    is_known: bool
    """False if it was red with the probes in place. It may then reach anything."""


def grouped(runs_by_case: dict[str, int]) -> list[list[str]]:
    """Neighbours by id, which mostly run the same code. A group that is half full ends with its area."""
    groups: list[list[str]] = [[]]
    for case in sorted(runs_by_case):
        runs = sum(runs_by_case[member] for member in groups[-1])
        is_new_area = runs > 0 and groups[-1][-1].split("/")[0] != case.split("/")[0]
        if runs >= (RUNS_IN_GROUP // 2 if is_new_area else RUNS_IN_GROUP):
            groups.append([])
        groups[-1].append(case)
    return groups


def measure(ci: Ci, catalogue: Catalogue, cases: list[str], progress: str) -> dict[str, Any]:
    log(f"Coverage {progress}: {cases[0]} to {cases[-1]}")
    file = ci.directory / "hits.txt"
    file.write_text("")
    play_probed = partial(ci.play, catalogue.probed, cases, variables={"MUTANT_HITS": str(file)})
    play = play_probed()
    if not play.is_green:
        play = play_probed()
    if not play.is_green:
        log(f"This group is red with the probes in place ({play.cause()}), so every mutant will play it")
    hits: Counter[str] = Counter()
    for line in file.read_text().splitlines():
        probe, count = line.split()
        hits[probe] += int(count)
    return {"cases": cases, "seconds": play.seconds, "hits": hits, "is_known": play.is_green and bool(hits)}


def measure_groups(ci: Ci, catalogue: Catalogue) -> list[Group]:
    groups, measured = grouped(ci.runs_by_case()), []
    for number, cases in enumerate(groups, 1):
        path = ci.directory / "coverage" / f"{digest(catalogue.hash, *cases)}.json"
        measured.append(Group(**cached(path, partial(measure, ci, catalogue, cases, f"{number}/{len(groups)}"))))
    return measured


def reaching(groups: list[Group], mutant: Mutant) -> list[Group]:
    """The groups that can reach a mutant. Those that pass its probe most often in a second come first."""
    probe = str(mutant.probe)
    found = [group for group in groups if probe in group.hits or not group.is_known]
    return sorted(found, key=lambda group: -group.hits.get(probe, 0) / group.seconds)
