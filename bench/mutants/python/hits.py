"""Counts how often each probe is passed, as lines of "PROBE COUNT" in the file that MUTANT_HITS names.

A probe's first hit is written at once, since the adapter may be killed.
"""

import atexit
import os

FILE = os.open(os.environ["MUTANT_HITS"], os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o644)
later_hits: dict[int, int] = {}


def hit(probe: int) -> None:
    if probe in later_hits:
        later_hits[probe] += 1
    else:
        later_hits[probe] = 0
        os.write(FILE, f"{probe} 1\n".encode())


@atexit.register
def write_later_hits() -> None:
    os.write(FILE, "".join(f"{probe} {count}\n" for probe, count in later_hits.items()).encode())
