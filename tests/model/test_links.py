"""`with_links`, and the rule that no public function ignores a link."""

import copy
import inspect
import pickle
from itertools import product

import networkx as nx
import pytest
from hypothesis import given

import gridmaze as gm
from gridmaze import Cell, Heading, Maze, MazeError, Walker
from support import cases, linked_cases, sketch

CLOCKWISE = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]


@given(linked_cases(costs=True, side=6))
def test_neighbors_and_walkers_follow_the_graph(case):
    maze = case.maze
    for cell, heading in product(case.graph, Heading):
        onward = case.graph.succ[cell]
        target = next((c for c in onward if heading.value in onward[c]["sides"]), None)
        assert maze.neighbor(cell, heading) == target
        walker = Walker(maze, cell, heading)
        assert walker.wall_ahead == (target is None)
        move = walker.forward()
        assert (move.position, move.heading, move.bumped) == (target or cell, heading, not target)


@pytest.mark.parametrize("diagonal", [False, True, "cut", "squeeze"])
@given(cases(side=6) | linked_cases(side=6))
def test_neighbors_by_each_diagonal_rule(diagonal, case):
    graph = case.weighted(diagonal)
    for cell in product(*map(range, case.maze.shape)):
        found = case.maze.neighbors(cell, diagonal=diagonal)
        assert set(found) == set(graph.succ[cell] if cell in graph else ())
        if not case.links:
            order = [CLOCKWISE.index((row - cell[0], col - cell[1])) for row, col in found]
            assert order == sorted(order)


@given(linked_cases(costs=True))
def test_a_linked_maze_is_a_value(case):
    maze, plain = case.maze, case.maze.with_links(None)
    again = plain.with_links(dict(list(maze.links.items())[::-1]))
    for twin in again, pickle.loads(pickle.dumps(maze)), copy.deepcopy(maze):
        assert twin == maze != plain and hash(twin) == hash(maze) and twin.links == maze.links
    assert maze.links == {(cell, Heading(side)): to for (cell, side), to in case.links.items()}
    assert not plain.links and "link" in repr(maze) and "link" not in repr(plain)


def test_links_are_added_and_cannot_be_changed_from_outside():
    given = {((0, 0), "left"): [0, 2]}
    maze = sketch("S#G").with_links(given).with_links({((0, 2), Heading.EAST): (0, 0)})
    given.clear()
    assert [type(part) for part in (*next(iter(maze.links)), maze.links[(0, 0), Heading.WEST])] == [
        Cell,
        Heading,
        Cell,
    ]
    assert len(maze.with_links({}).links) == 2 and maze.links[(0, 2), "east"] == (0, 0)
    assert not any(key in maze.links for key in [((0, 0), "east"), ((5, 5), "east"), (0, 0), 3])
    with pytest.raises(TypeError):
        maze.links[(0, 0), Heading.WEST] = None


def test_links_survive_edits_but_for_those_to_their_own_side():
    links = {((0, 0), "east"): (0, 3), ((0, 1), "west"): None, ((0, 0), "west"): (0, 2)}
    maze = sketch("S..G").with_links(links)
    for edit in maze.with_costs({(0, 1): 3}), maze.with_ends(goal=(0, 1)), maze.with_wall((0, 2)):
        assert edit.links == maze.links
    assert maze.with_wall((0, 2)).neighbor((0, 0), "west") is None
    assert maze.with_wall((0, 2)).without_wall((0, 2)).neighbor((0, 0), "west") == (0, 2)
    assert maze.with_wall((0, 1), "west").neighbors((0, 0)) == [(0, 2)]
    assert maze.without_wall((0, 0), "east").neighbors((0, 1)) == [(0, 2), (0, 0)]
    for edit in maze.with_wall, maze.without_wall:
        assert edit((0, 0), "west").neighbors((0, 0)) == [(0, 3)]


@pytest.mark.parametrize(
    ("links", "message"),
    [
        ({((0, 3), "east"): (0, 0)}, r"\(0, 3\) is outside"),
        ({((0, 0), "east"): (-1, 0)}, r"link from \(0, 0\).*outside"),
        ({((0, 0), "sideways"): (0, 1)}, "side 'sideways'"),
        ({(0, 0): (0, 2)}, r"\(cell, side\)"),
        ({((0, 0), (0, 1)): (0, 2)}, "side"),
        ({((0, 0), "east"): "goal"}, "pair of integers"),
        ([((0, 0), "east", (0, 1))], "must map"),
    ],
)
def test_a_bad_link_is_explained(links, message):
    with pytest.raises(MazeError, match=message):
        sketch("S.G").with_links(links)


# Without its links this maze has no way. With them it has a way of two steps.
PLAIN = sketch("S#./##G").with_wall((1, 0), "east")
LINKED = PLAIN.with_links({((0, 0), "west"): (0, 2), ((0, 2), "east"): (0, 0)})
WAY = [(0, 0), (0, 2), (1, 2)]


def by_hand(walker):
    yield from walker.moves_toward("west")
    yield from walker.moves_toward("south")


def saved_and_loaded(maze):
    maze.save("maze.json")
    return Maze.load("maze.json")


def keeps_links(edit):
    return lambda maze: edit(maze).links == LINKED.links


def shows_links(draw):
    return lambda maze: draw(maze) != draw(PLAIN)


# Each is true of LINKED, and false of PLAIN.
RIGHT = {
    **{
        name: lambda maze, name=name: getattr(gm, name)(maze).finish().path == WAY
        for name in gm.SOLVERS.keys() - {"pledge", "tremaux", "flood_fill", "dead_end_fill"}
    },
    "Walker": lambda maze: Walker(maze).go("west").position == (0, 2),
    "Run": lambda maze: gm.Run(maze, by_hand).finish().trail == WAY,
    "record": lambda maze: gm.record(maze, by_hand).explored.links == LINKED.links,
    "steer": lambda maze: gm.steer(maze, "as").finish().solved,
    "play": lambda maze: gm.play(maze, read=iter("as").__next__, write=len).solved,
    "walk": lambda maze: bool(maze.links) and gm.walk(maze, WAY).finish().solved,
    "compare": lambda maze: all(run.solved for run in gm.compare(maze).values()),
    "shortest_path": lambda maze: list(gm.shortest_path(maze) or ()) == WAY,
    "Router": lambda maze: list(gm.Router(maze).route((0, 0), (1, 2)) or ()) == WAY,
    "distances": lambda maze: list(gm.distances(maze)) == WAY,
    "Maze.links": lambda maze: len(maze.links) == 2,
    "Maze.neighbor": lambda maze: maze.neighbor((0, 0), "west") == (0, 2),
    "Maze.neighbors": lambda maze: maze.neighbors((0, 2)) == [(0, 0), (1, 2)],
    "Maze.dead_ends": lambda maze: maze.dead_ends() == [(0, 0), (1, 2)],
    "Maze.junctions": lambda maze: (
        maze.with_links({((0, 2), "up"): (1, 2)}).junctions() == [(0, 2)]
    ),
    "Maze.regions": lambda maze: maze.regions() == [set(WAY)],
    "Maze.to_exits": lambda maze: maze.to_exits() == [[8, 0, 6], [0, 0, 1]],
    "Maze.to_json": keeps_links(lambda maze: Maze.from_text(maze.to_json())),
    "Maze.save": keeps_links(saved_and_loaded),
    "Maze.with_costs": keeps_links(lambda maze: maze.with_costs([[2] * 3] * 2)),
    "Maze.with_ends": keeps_links(lambda maze: maze.with_ends(start=[])),
    "Maze.with_links": keeps_links(lambda maze: maze.with_links({})),
    "Maze.with_wall": keeps_links(lambda maze: maze.with_wall((0, 2))),
    "Maze.without_wall": keeps_links(lambda maze: maze.without_wall((0, 1))),
    "Maze.draw": shows_links(lambda maze: maze.draw().to_html()),
    "Maze.to_svg": shows_links(Maze.to_svg),
    "Maze.to_png": shows_links(Maze.to_png),
}
REFUSE = {
    **{name: getattr(gm, name) for name in ("pledge", "tremaux", "flood_fill", "dead_end_fill")},
    "explore": gm.explore,
    "generate": lambda maze: gm.generate(4, 6, mask=maze),
    "carve": lambda maze: gm.carve(4, 6, mask=maze),
    "Explorer": lambda maze: gm.Explorer(Walker(maze), shape=maze.shape, start=maze.start),
    "Explorer.inside": gm.Explorer.inside,
    "Explorer.maze": lambda maze: setattr(gm.Explorer.inside(PLAIN), "maze", maze),
    "Explorer.known": lambda maze: setattr(gm.Explorer.inside(PLAIN), "known", maze),
    "Maze.to_tiles": Maze.to_tiles,
    "Maze.with_far_ends": Maze.with_far_ends,
}
# These are about single cells or the ends, or have no way to show a link.
UNAFFECTED = {
    *("Maze.cost", "Maze.goals", "Maze.has_start", "Maze.has_thin_walls", "Maze.is_open"),
    *("Maze.open_cells", "Maze.shape", "Maze.start", "Maze.to_rows", "Maze.to_text"),
}


def names_that_take_a_maze():
    def takes_one(function):
        parameters = getattr(function, "__annotations__", {}).items()
        return any(name != "return" and "Maze" in str(kind) for name, kind in parameters)

    for name in gm.__all__:
        thing = getattr(gm, name)
        if inspect.isfunction(thing) and takes_one(thing):
            yield name
        elif inspect.isclass(thing):
            if takes_one(thing.__init__):
                yield name
            for key in (key for key in dir(thing) if not key.startswith("_")):
                member = getattr(thing, key)
                is_of_a_maze = thing is Maze and not inspect.ismethod(member)
                if is_of_a_maze or takes_one(getattr(member, "fset", member)):
                    yield f"{name}.{key}"


RIGHT["Walker.maze"] = lambda maze: (
    setattr(walker := Walker(PLAIN, heading="west"), "maze", maze) or not walker.wall_ahead
)


def test_every_public_function_that_takes_a_maze_is_listed():
    assert {*names_that_take_a_maze(), "Explorer"} == {*RIGHT, *REFUSE, *UNAFFECTED}


@pytest.mark.parametrize("name", sorted(RIGHT))
def test_these_follow_links(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert RIGHT[name](LINKED) and not RIGHT[name](PLAIN)


@pytest.mark.parametrize("name", REFUSE)
def test_these_refuse_links_at_the_call(name):
    REFUSE[name](PLAIN)
    with pytest.raises(MazeError, match="links"):
        REFUSE[name](LINKED)


@given(linked_cases(side=6))
def test_explored_keeps_the_links_between_the_cells_stood_on(case):
    run = gm.wall_follow(case.maze).finish()
    found = nx.DiGraph({cell: run.explored.neighbors(cell) for cell in run.trail})
    assert set(found.edges) == set(case.graph.subgraph(run.trail).edges)


def test_links_are_in_reading_order_however_they_were_added():
    links = {((0, 2), "west"): None, ((0, 0), "west"): (0, 2), ((0, 0), "north"): (0, 1)}
    one = Maze(["S.G"]).with_links(links)
    other = Maze(["S.G"]).with_links(dict(reversed(links.items())))
    assert list(one.links) == list(other.links) == sorted(one.links)
    assert one.to_json() == other.to_json()
