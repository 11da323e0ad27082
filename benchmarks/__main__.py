"""Run the named benchmarks, or all of them."""

import sys

from benchmarks import player
from benchmarks.table import print_table

BENCHMARKS = {"player": player.measure}

for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n{name}\n")
    print_table(BENCHMARKS[name]())
