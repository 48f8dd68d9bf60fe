"""Install gridmaze and the test tools in .venv, and run the tests. Arguments go to pytest."""

import os
import sys

from environment import ROOT, run_in

if __name__ == "__main__":
    os.chdir(ROOT)
    pytest = ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *sys.argv[1:]]
    sys.exit(run_in(".venv", ["test", "integration"], pytest))
