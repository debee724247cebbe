"""`make bench`, or `make bench ONLY="pages hall"`. It fails if a figure misses its target."""

import importlib
import sys

from tests.bench.tools import missed_targets

PARTS = ("recording", "pages", "browser", "hall", "forecast", "commands")

for name in sys.argv[1:] or PARTS:
    part = importlib.import_module(f"tests.bench.{name}")
    print(f"\n{name}: {part.__doc__}", flush=True)
    part.measure()
sys.exit(f"\nMissed: {'; '.join(missed_targets)}" if missed_targets else 0)
