"""Real files, read in place from the folder that GRIDMAZE_CORPUS names."""

import csv
import json

import pytest

from gridmaze import Maze, MazeError, Router, load_scenarios, shortest_path


def facts(maze):
    route = shortest_path(maze)
    pairs = [f"{a},{b}" for a, b in (maze.shape, maze.start, *sorted(maze.goals))]
    return [*pairs[:2], " ".join(pairs[2:]), str(route.steps) if route else "none"]


@pytest.mark.filterwarnings("error")
def test_every_expected_row(corpus):
    with open(corpus / "expected.tsv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert rows
    for row in rows:
        path, options = corpus / row["file"], json.loads(row["options"] or "{}")
        if row["expect"] == "refuse":
            with pytest.raises(MazeError):
                Maze.load(path)
            continue
        maze = Maze.load(path, **options)
        assert facts(maze) == [row[key] for key in ("shape", "start", "goals", "steps")], path
        if row["expect"] == "hint":
            try:
                assert Maze.load(path) == maze, path
            except MazeError as error:
                assert all(f"{option}=" in str(error) for option in options), path


def test_routes_match_the_published_lengths(corpus, exhaustive):
    paths = sorted((corpus / "movingai").glob("*.map"))
    assert paths
    for path in paths:
        (listed,) = path.parent.glob(f"{path.stem}*.scen")
        router, scenarios = Router(Maze.load(path), diagonal=True), load_scenarios(listed)
        for each in scenarios[:: 1 if exhaustive else len(scenarios) // 15]:
            cost = router.route(each.start, each.goal).cost
            assert cost == pytest.approx(each.length, abs=0.006), (path, each)
