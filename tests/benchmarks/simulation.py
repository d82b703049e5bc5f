"""The fault simulation at length: `python -m tests.benchmarks.simulation [commands] [seed]`."""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.simulation.world import simulate

RUN = 10_000
"""Commands on one database. Each run has the next seed, so that a fault is quick to replay."""


def main(commands=1_000_000, seed=0):
    counts, first, began = Counter(), seed, time.process_time()
    while (left := commands - counts["commands"]) > 0:
        with tempfile.TemporaryDirectory() as folder:
            try:
                counts += simulate(Path(folder), min(RUN, left), seed)
            except Exception as fault:
                fault.add_note(f"Replay it with the arguments {min(RUN, left)} {seed}.")
                raise
        print(f"Seed {seed}: {counts['commands']:,} commands so far", file=sys.stderr)
        seed += 1
    for name, count in sorted(counts.items()):
        print(f"{count:>12,} {name}")
    print(
        f"No fault with seeds {first} to {seed - 1}, in {time.process_time() - began:.0f} s of CPU."
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
