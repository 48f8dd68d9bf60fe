"""Install gridmaze and its peers in an environment of their own, and run the benchmarks.

python tests/benchmarks/run.py [--maps FOLDER] [--only WORKLOAD ...]
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from environment import run_in

if __name__ == "__main__":
    script = Path(__file__).with_name("measure.py")
    sys.exit(run_in(".venv-benchmark", ["benchmark"], [script, *sys.argv[1:]]))
