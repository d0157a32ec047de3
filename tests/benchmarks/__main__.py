"""`python -m tests.benchmarks [NAME...]` prints the figures of docs/performance.md, beside their goals.

Each other module here has a `rows()`.
"""

import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    modules = sorted(path.stem for path in Path(__file__).parent.glob("[!_]*.py") if path.stem != "harness")
    print("| Work | Goal | Measured | Met |\n|---|---|---|---|")
    for name in sys.argv[1:] or modules:
        for row in import_module(f"tests.benchmarks.{name}").rows():
            met = row.goal and ("yes" if row.met else "no")
            print(f"| {row.work} | {row.goal} | {row.measured} | {met} |", flush=True)
