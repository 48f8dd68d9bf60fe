"""What the searches note, and `run.after`."""

import pickle
import tracemalloc
from functools import partial
from math import inf
from random import Random

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import (
    SOLVERS,
    Explorer,
    MazeError,
    Outcome,
    Run,
    Walker,
    a_star,
    carve,
    flood_fill,
    generate,
    greedy,
)
from support import cases, sketch

SEARCHES = {name: SOLVERS[name] for name in list(SOLVERS)[6:]}
SEARCHES |= {
    f"{name} turning": partial(SOLVERS[name], turn_cost=1.5) for name in ("dijkstra", "a_star")
}


def erratic(case, seed):
    """A heuristic that is never too high, and seldom consistent."""
    graph, random = case.weighted().reverse(), Random(seed)
    table = {
        goal: {
            cell: cost * random.random()
            for cell, cost in sorted(nx.shortest_path_length(graph, goal, weight="weight").items())
        }
        for goal in sorted(case.maze.goals)
    }
    return lambda cell, goal: table[goal].get(cell, inf)


def check_each_look_is_a_best_one(run):
    before = run.notes
    for move in run:
        if move.examined and before.frontier:
            totals = {c: before.cost.get(c, 0) + before.estimate.get(c, 0) for c in before.frontier}
            assert totals[move.examined] == pytest.approx(min(totals.values()), rel=1e-8)
        before = run.notes
        if move.examined:
            assert before.current == move.examined not in before.frontier


@pytest.mark.parametrize("name", SEARCHES)
@given(cases(costs=True, side=7))
def test_the_notes_tell_which_cell_comes_next(name, case):
    check_each_look_is_a_best_one(run := SEARCHES[name](case.maze))
    notes = run.notes
    assert all(case.graph.has_edge(*pair) for pair in notes.came_from.items())
    if name in ("dijkstra", "a_star", "breadth_first") and run.moves:
        weight = None if name == "breadth_first" else "weight"
        least = nx.shortest_path_length(case.weighted(), case.maze.start, weight=weight)
        assert all(
            notes.cost[c] == pytest.approx(least[c]) for c in notes.cost.keys() - notes.frontier
        )
    quiet = SEARCHES[name](case.maze, examine=False).finish().notes
    assert not (quiet.current or quiet.frontier or quiet.cost or quiet.estimate or quiet.came_from)


@given(cases(costs=True), st.integers(0, 999), st.sampled_from([0, 0, 2]))
def test_a_star_is_optimal_under_any_admissible_heuristic(case, seed, turn_cost):
    run = a_star(case.maze, heuristic=erratic(case, seed), turn_cost=turn_cost)
    check_each_look_is_a_best_one(run)
    plain = a_star(case.maze, turn_cost=turn_cost).finish()
    assert run.outcome is plain.outcome
    assert run.cost + turn_cost * run.turns == pytest.approx(plain.cost + turn_cost * plain.turns)
    assert turn_cost or not run.solved or run.cost == pytest.approx(case.least_cost())
    assert greedy(case.maze, heuristic=erratic(case, seed)).finish().outcome is plain.outcome


def test_a_cell_reached_more_cheaply_is_examined_again():
    maze = sketch("S...G/...##", costs=[[1, 1, 1, 9, 1], [1, 1, 1, 1, 1]])
    run = a_star(maze, heuristic=lambda cell, goal: 8 * (cell == (0, 1))).finish()
    assert run.cost == 12 and [move.examined for move in run.moves].count((0, 2)) == 2


@pytest.mark.parametrize("heuristic", [3, lambda cell, goal: None, lambda cell, goal: float("nan")])
def test_a_bad_heuristic_is_explained(heuristic):
    with pytest.raises(MazeError, match="heuristic"):
        a_star(sketch("S.G"), heuristic=heuristic).finish()


@pytest.mark.parametrize("place", [Walker, Explorer.inside])
@given(
    cases(costs=True, side=6), st.sampled_from(sorted(SOLVERS.keys() - {"random_mouse"})), st.data()
)
def test_after_equals_a_fresh_run_advanced(place, case, name, data):
    whole = SOLVERS[name](place(case.maze)).finish()
    count = data.draw(st.integers(0, len(whole.moves)))
    then, fresh = whole.after(count), SOLVERS[name](place(case.maze)).advance(count)
    for part in "moves", "notes", "trail", "path", "steps", "turns", "examined", "cost", "maze":
        assert getattr(then, part) == getattr(fresh, part)
    assert then.outcome is (whole.outcome if count == len(whole.moves) else Outcome.STOPPED)
    assert type(then.walker) is Walker and repr(then.walker)[8:] in repr(fresh.walker)
    if count < len(whole.moves):
        assert (str(then), then.explored) == (str(fresh), fresh.explored)
        assert then.draw(caption="").to_svg() == fresh.draw(caption="").to_svg()
    assert list(then) == [] and pickle.loads(pickle.dumps(then)).notes == then.notes


def test_after_never_advances():
    run = a_star(sketch("S..G")).advance(2)
    run.after(2).walker.forward()
    for bad in 3, -1, 1.0:
        with pytest.raises(MazeError):
            run.after(bad)
    assert len(run.moves) == 2 and run.finish().solved


@pytest.mark.parametrize("place", [Walker, Explorer.inside])
@given(cases(side=6))
def test_the_flood_is_exact_through_the_walls_sensed(place, case):
    believed, run = nx.grid_2d_graph(*case.maze.shape), flood_fill(place(case.maze))
    here = case.maze.start
    for move in run:
        if place is Walker:
            believed.remove_edges_from(
                [e for e in believed.edges(here) if e not in case.graph.edges]
            )
        else:
            believed = nx.Graph({cell: run.walker.maze.neighbors(cell) for cell in believed})
        assert run.notes.estimate == nx.multi_source_dijkstra_path_length(believed, case.maze.goals)
        here = move.position


def test_a_note_takes_effect_with_the_next_move_and_notes_are_snapshots():
    def mine(walker):
        walker.note((0, 1), cost=5, estimate=inf)
        walker.note([0, 2], estimate=1)
        yield walker.turn_left()
        walker.note((0, 1), came_from=(0, 0))
        yield walker.examine((0, 1))
        walker.note((0, 1), cost=4)
        yield walker.turn_right()
        walker.clear_notes()
        yield walker.turn_left()
        walker.note((0, 3), cost=1)

    run = Run(sketch("S..G"), mine)
    seen = [run.notes, *(run.notes for _ in run), run.notes]
    assert [(set(n.frontier), dict(n.cost)) for n in reversed(seen)] == [
        ({(0, 3)}, {(0, 3): 1}),
        (set(), {}),
        ({(0, 1)}, {(0, 1): 4}),
        (set(), {(0, 1): 5}),
        ({(0, 1)}, {(0, 1): 5}),
        (set(), {}),
    ]
    assert seen[3].estimate == {(0, 1): inf, (0, 2): 1} and seen[3].came_from[0, 1] == (0, 0)
    assert "x" not in seen[3].cost and (9, 9) not in seen[3].cost and seen[4].current is None


def test_a_solver_within_an_algorithm_notes_for_both_runs():
    def outer(walker):
        yield from a_star(walker, max_moves=2)
        yield from flood_fill(walker)

    run, maze = Run(sketch("S..G"), outer).finish(), sketch("S..G")
    assert run.after(2).notes == a_star(maze).advance(2).notes
    assert run.notes.estimate == flood_fill(maze).notes.estimate and not run.notes.cost


def test_planning_again_clears_the_notes():
    run = a_star(Explorer.inside(sketch("S.#G/...."))).finish()
    assert run.after(3).notes.cost[0, 1] == 1 and (0, 1) not in run.notes.cost


@pytest.mark.parametrize("note", [{"cost": "1"}, {"estimate": float("nan")}, {"came_from": (5, 5)}])
def test_a_bad_note_raises_at_the_call(note):
    with pytest.raises(MazeError, match=next(iter(note))):
        Walker(sketch("S.G")).note((0, 1), **note)


@pytest.mark.parametrize("name", ["breadth_first", "a_star", "a_star turning"])
def test_notes_take_under_64_bytes_a_cell(name):
    maze = generate(60, 60, seed=1, braid=1)
    run = SEARCHES[name](maze)
    tracemalloc.start()
    run.finish()
    kept = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*/_replay/*")])
    tracemalloc.stop()
    assert 20 < sum(trace.size for trace in kept.traces) / len(run.notes.cost) < 64


def working(algorithm, count):
    """A carving, and what its picture shows it to have in mind."""
    carving = carve(6, 7, algorithm=algorithm, seed=3).advance(count)
    mind, grid = carving._state.carving_grid.notes, carving.maze._grid
    graph = nx.Graph({(r, c): carving.maze.neighbors((r, c)) for r in range(6) for c in range(7)})
    sets = {grid.cell(cell): leader for cell, leader in mind.sets()}
    return graph, set(map(grid.cell, mind.frontier())), list(map(grid.cell, mind.walk())), sets


@pytest.mark.parametrize("count", [1, 9, 20, 33])
def test_a_carvings_working_is_true(count):
    whole = nx.grid_2d_graph(6, 7)
    graph, frontier, _, _ = working("prim", count)
    assert frontier == nx.node_boundary(whole, [cell for cell in graph if graph[cell]])
    for algorithm in "kruskal", "eller":
        graph, _, _, sets = working(algorithm, count)
        assert len(sets) >= 7
        assert all((sets[a] == sets[b]) == nx.has_path(graph, a, b) for a in sets for b in sets)
    _, _, walk, _ = working("wilson", count)
    assert len(walk) > 1 and nx.is_simple_path(whole, walk)
    assert nx.is_path(working("wilson", count + len(walk))[0], walk)


def test_a_subclass_of_walker_hears_of_a_solvers_notes():
    class Listening(Walker):
        def note(self, cell, **values):
            heard.append(cell)
            super().note(cell, **values)

    heard, maze = [], sketch("S.G")
    assert a_star(Listening(maze)).finish().notes == a_star(maze).finish().notes
    assert heard == [(0, 0), (0, 1), (0, 2)]


def test_notes_can_be_pickled_and_hashed_while_their_run_goes_on():
    run = a_star(sketch("S.../..../...G")).advance(3)
    notes = run.notes
    copy = pickle.loads(pickle.dumps(notes))
    assert {notes, copy, run.advance().notes} == {notes, run.notes} != {notes}
