"""How parts are merged without profkit: pstats_loop.py PATTERN OUTPUT."""

import pstats
import sys
from pathlib import Path

merged = pstats.Stats()
for part in Path().glob(sys.argv[1]):
    merged.add(str(part))
merged.dump_stats(sys.argv[2])
