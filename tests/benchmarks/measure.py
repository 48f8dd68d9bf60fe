"""Run the benchmarks in the current environment. run.py sets one up first."""

import argparse
import platform
from importlib.metadata import version
from pathlib import Path

from basics import generating, importing, stepping
from driving import exploring
from everyday import editing, fields, game_frames, small_mazes, stepped_search, terrains
from games import (
    closest_cell,
    corner_rules,
    eight_way_field,
    extremes,
    linked_floors,
    routes_with_costs,
)
from last_release import beside_the_last_release
from limits import refusing
from recording import recording, watching
from roguelike import any_diagonal_cost, chase_and_flee, field_items, initial_values, neighbors
from routes import four_way_queries, many_queries, one_query
from scaling import (
    loading,
    making,
    measuring,
    searching,
    searching_with_options,
    solving,
    spreading,
)
from tracing import growth, player, tracing

WORKLOADS = {
    "one": one_query,
    "many": many_queries,
    "four-way": four_way_queries,
    "field": fields,
    "terrain": terrains,
    "costs": routes_with_costs,
    "corners": corner_rules,
    "eight-way-field": eight_way_field,
    "flee": chase_and_flee,
    "initial": initial_values,
    "diagonal-cost": any_diagonal_cost,
    "items": field_items,
    "neighbors": neighbors,
    "links": linked_floors,
    "closest": closest_cell,
    "extremes": extremes,
    "small": small_mazes,
    "stepped": stepped_search,
    "game": game_frames,
    "edit": editing,
    "generate": generating,
    "step": stepping,
    "record": recording,
    "watch": watching,
    "last-release": beside_the_last_release,
    "trace": tracing,
    "trace-growth": growth,
    "player": player,
    "import": importing,
    "explore": exploring,
    "limit": refusing,
    "scale-load": loading,
    "scale-route": searching,
    "scale-options": searching_with_options,
    "scale-field": spreading,
    "scale-generate": making,
    "scale-measure": measuring,
    "scale-solve": solving,
}
PACKAGES = "networkx pathfinding scipy tcod pyastar2d w9-pathfinding mazelib pysnooper snoop numpy"

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure gridmaze beside its peers.")
    parser.add_argument("--maps", type=Path, help="a folder of Moving AI .map and .scen files")
    parser.add_argument("--only", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    arguments = parser.parse_args()
    print(platform.python_implementation(), platform.python_version(), platform.machine())
    print(", ".join(f"{name} {version(name)}" for name in PACKAGES.split()))
    for workload in arguments.only:
        WORKLOADS[workload](arguments.maps)
