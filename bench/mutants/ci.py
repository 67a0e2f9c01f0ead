"""Plays the command of the workflow that `mcp-proctor init --ci` writes, whole or for some cases."""

import os
import resource
import shutil
import subprocess
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common import MutantsError, cached, digest, log, read_json
from sdks import Sdk

# The harness plays this case first in any event. Naming it keeps a command from failing for having judged nothing.
CONTROL = "lifecycle/connect"
MEMORY_BYTES = 4 << 30
RECORDING_ATTEMPTS = 3


@dataclass(frozen=True)
class Play:
    is_green: bool
    was_stopped: bool
    seconds: float
    report: dict[str, Any]
    output: str

    def complaints(self) -> list[tuple[str, str]]:
        """What makes it red, each as a case and a cause, the plainest first."""
        runs = self.report.get("runs", [])
        findings = [
            (run["case"], finding["rule"])
            for run in runs
            for finding in run["findings"]
            if finding["verdict"] != "note" and "excused" not in finding
        ]
        differences = [(runs[one["runs"][0]]["case"], "snapshot") for one in self.report.get("differences", [])]
        return findings + differences + [(run["case"], "error") for run in runs if run["verdict"] == "error"]

    def is_steady(self, case: str) -> bool:
        """Whether the harness has itself played this case's red runs again, and they went the same way."""
        plays = [run["plays"] for run in self.report.get("runs", []) if run["case"] == case and "plays" in run]
        return bool(plays) and not any(one["flaky"] for one in plays)

    def cause(self) -> str:
        if complaints := self.complaints():
            return "{1} in {0}".format(*complaints[0])
        problems = [*self.report.get("errors", []), *self.report.get("mismatches", []), self.output.strip()]
        return str(problems[0]).split("\n")[0] or "the harness failed and printed nothing"


def limit_memory() -> None:
    """A mutant may allocate in an endless loop."""
    with suppress(ValueError):  # The limit is lower already.
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))


class Ci:
    """The harness, with a baseline and snapshots of the unmutated SDK."""

    def __init__(self, proctor: Path, sdk: Sdk, cases: Sequence[str], skips: Sequence[str]) -> None:
        self.proctor, self.sdk, self.cases, self.skips = proctor, sdk, cases, skips
        self.selection_hash = digest(*sorted(cases), "skip", *sorted(skips))
        self.hash = digest(proctor, sdk.version_hash(), sdk.adapter_hash(), self.selection_hash)
        self.directory = sdk.build / f"ci-{self.hash}"
        self.records = self.directory / "records"
        self.original = sdk.make_copy(sdk.build / "original")

    def play(
        self,
        copy: Path,
        cases: Sequence[str] = (),
        *,
        limit: float | None = None,
        options: Sequence[str] = ("--strict",),
        variables: Mapping[str, str] | None = None,
    ) -> Play:
        """Plays `cases`, or else all. After `limit` seconds it stops, with a report of the runs that have ended."""
        report, output = self.directory / "report.json", self.directory / "output.txt"
        self.records.mkdir(parents=True, exist_ok=True)
        report.unlink(missing_ok=True)
        command: list[str | Path] = [self.proctor, "run", *options, "--json", report]
        command += ["--snapshots", self.records / "snapshots", "--baseline", self.records / "baseline.yaml"]
        if chosen := cases or self.cases:
            command += [f"--case={case}" for case in (*chosen, CONTROL)]
        command += [*(f"--skip={glob}" for glob in self.skips), "--", *self.sdk.start_command(copy)]
        started = time.monotonic()
        with output.open("wb") as file:
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                cwd=self.directory,
                env={**os.environ, "CI": "true", **(variables or {})},
                start_new_session=True,
                preexec_fn=limit_memory,
            )
        try:
            with suppress(subprocess.TimeoutExpired):
                process.wait(limit)
        finally:
            was_stopped = process.poll() is None
            # On SIGTERM the harness ends the adapter and writes its report.
            process.terminate()
            process.wait()
        written = read_json(report) if report.exists() else {}
        text = output.read_text(errors="replace")
        return Play(process.returncode == 0, was_stopped, time.monotonic() - started, written, text)

    def runs_by_case(self) -> dict[str, int]:
        """Every case, with the number of its runs that apply. The first call takes the baseline and snapshots."""
        return dict(cached(self.directory / "cases.json", self.record))

    def record(self) -> dict[str, int]:
        for _ in range(RECORDING_ATTEMPTS):
            log(f"Taking the baseline and snapshots of the unmutated {self.sdk.name}")
            shutil.rmtree(self.records, ignore_errors=True)
            recorded = self.play(self.original, options=("--update", "--update-baseline"))
            if not recorded.report.get("runs"):
                raise MutantsError(f"the harness played nothing: {recorded.cause()}")
            check = self.play(self.original)
            if check.is_green:
                runs = check.report["runs"]
                applying = Counter(run["case"] for run in runs if run["verdict"] != "not-applicable")
                # The report also has the probes that went wrong, whether or not they were chosen.
                summary = (self.records / "snapshots" / "summary.snap").read_text().split("\n")
                stored = {line.partition(" ")[0] for line in summary}
                return {run["case"]: applying[run["case"]] for run in runs if run["case"] in stored}
            log(f"It is red against its own records: {check.cause()}")
        raise MutantsError("the unmutated SDK does not stay green; use a quieter machine, or --skip the case")
