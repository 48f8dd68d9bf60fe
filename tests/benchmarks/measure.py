"""Run the benchmarks in the current environment. run.py sets one up first."""

import argparse
import platform
from importlib.metadata import version
from pathlib import Path

from basics import generating, importing, stepping
from driving import exploring
from limits import refusing
from routes import many_queries, one_query
from scaling import loading, making, searching, solving

WORKLOADS = {
    "one": one_query,
    "many": many_queries,
    "generate": generating,
    "step": stepping,
    "import": importing,
    "explore": exploring,
    "limit": refusing,
    "scale-load": loading,
    "scale-route": searching,
    "scale-generate": making,
    "scale-solve": solving,
}
PACKAGES = "gridmaze networkx pathfinding scipy tcod pyastar2d w9-pathfinding mazelib numpy"

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure gridmaze beside its peers.")
    parser.add_argument("--maps", type=Path, help="a folder of Moving AI .map and .scen files")
    parser.add_argument("--only", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    arguments = parser.parse_args()
    print(platform.python_implementation(), platform.python_version(), platform.machine())
    print(", ".join(f"{name} {version(name)}" for name in PACKAGES.split()))
    for workload in arguments.only:
        WORKLOADS[workload](arguments.maps)
