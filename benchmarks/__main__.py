"""Run the named benchmarks, or all of them."""

import sys

from benchmarks import files, hall, player, sweep
from benchmarks.table import print_table

BENCHMARKS = {
    "player": player.measure,
    "sweep": sweep.measure,
    "files": files.measure,
    "hall": hall.measure,
}

for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n{name}\n")
    print_table(BENCHMARKS[name]())
