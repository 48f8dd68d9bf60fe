"""A key lists exactly what its picture shows, and thinning is always said."""

from io import BytesIO

import pytest
from PIL import Image

from gridmaze import Style, Walker, a_star, carve, depth_first, distances, generate, wall_follow
from render.stills import at, data_of, image, ink, key_of, texts, words
from support import sketch

ENDS = ["start", "goal", "walker"]
SEARCH = [*ENDS, "examined", "frontier", "current", "parent", "cost + estimate"]
ROOM = sketch("S.../..../...G")


@pytest.mark.parametrize(
    ("picture", "names"),
    [
        (wall_follow(ROOM).draw(), ENDS),
        (wall_follow(ROOM).finish().draw(), [*ENDS, "path"]),
        (wall_follow(ROOM).finish().draw(path=[]), [*ENDS, "walked"]),
        (wall_follow(ROOM).draw(heat=distances(ROOM)), [*ENDS, "heat"]),
        (wall_follow(ROOM).draw(style=Style(doors=True)), ["way in", "way out", "walker"]),
        (depth_first(sketch("S..#/#.#./#..G")).finish().draw(), [*ENDS, "path", "abandoned"]),
        (a_star(ROOM).advance(2).draw(), SEARCH),
        (a_star(ROOM).advance(2).draw(labels={(2, 0): "x"}), SEARCH),
        (a_star(ROOM).advance(2).draw(labels=distances(ROOM)), SEARCH[:-1]),
        (a_star(ROOM).advance(2).draw(style=Style(cell_size=8)), SEARCH[:-2]),
        (a_star(ROOM).advance(2).draw(style=Style(cell_size=2)), SEARCH[:-2]),
        (a_star(ROOM).advance(2).draw(caption=""), []),
        (
            carve(4, 4, algorithm="division").advance(2).draw(),
            [*ENDS[:2], "room being cut", "current"],
        ),
        (carve(4, 4, algorithm="prim").finish().draw(), ENDS[:2]),
    ],
)
def test_the_key_of_a_still(picture, names):
    assert key_of(picture) == names


def test_the_players_key_has_what_only_one_frame_shows():
    walker = Walker(ROOM, history=True)
    for move in range(60):
        walker.turn_left()
        walker.maze = ROOM.with_costs([[1, 5, 1, 1]] * 3) if move == 37 else ROOM
    assert [name for name, *_ in data_of(walker)["key"]] == [*ENDS, "costly"]


def test_the_players_key_knows_what_the_notes_box_hides():
    key = data_of(a_star(ROOM).finish())["key"]
    assert [name for name, _, is_note, _ in key if is_note] == ["frontier", "parent", SEARCH[-1]]


@pytest.mark.parametrize("size", [130, 600])
def test_the_player_of_an_overview_lists_a_path_only_if_there_is_one(size):
    def lists_a_path(picture):
        return "path" in [name for name, *_ in data_of(picture)["key"]]

    maze = generate(size, size, seed=1)
    searching, walker = a_star(maze).advance(3), Walker(maze, history=True)
    walker.forward()
    walker.go(walker.heading.opposite)
    assert not lists_a_path(searching)
    assert lists_a_path(searching.draw(path=[(5, 5), (6, 6)]))
    assert lists_a_path(walker)


def test_thinning_is_said_even_with_no_caption():
    assert "thinned to 1 row and column" in words(generate(3, 3000).draw(caption="").to_svg())
    picture = wall_follow(generate(6, 6, seed=1)).finish().draw(caption="")
    whole, thinned = (Image.open(BytesIO(picture.to_gif(max_frames=n))) for n in (999, 3))
    assert thinned.height > whole.height == image(picture.to_png()).height
    walker = Walker(generate(200, 200, seed=1), history=True)
    for _ in range(20_000):
        walker.turn_left()
    assert data_of(walker.draw(caption=""))["panels"][0]["caption"].startswith("thinned to")


def test_an_arrow_shows_which_door_is_the_way_in():
    picture = image(generate(3, 3).to_png(style=Style(cell_size=24, doors=True)))
    assert at(picture, 0, 0, 0.2) == at(picture, 0, 0, 0.55, 0.35) == ink("start")
    assert at(picture, 0, 0, 0.3, 0.35) == ink("floor")
    large = image(generate(150, 150).to_png(style=Style(doors=True))).crop((0, 0, 30, 30))
    assert ink("start") in {colour for _, colour in large.getcolors()}


def test_each_remark_has_a_line_of_its_own():
    maze = generate(3, 3000)
    picture = maze.draw(caption="Réussie.", heat={(0, 0): 1, (0, 1): 2})
    caption, heat, thinned = texts(picture.to_svg())
    assert caption == "Réussie." and "(faint)" in heat and thinned.startswith("thinned to")


@pytest.mark.parametrize("size", [2, 6, 24])
def test_both_doors_are_marked(size):
    maze = generate(10, 10, seed=7).with_far_ends(border=True)
    picture = image(maze.to_png(style=Style(cell_size=size, doors=True)))
    assert {ink("start"), ink("goal")} <= {colour for _, colour in picture.getcolors()}


def test_the_arrow_of_the_way_out_points_at_its_door():
    picture = image(generate(3, 3).to_png(style=Style(cell_size=24, doors=True)))
    assert at(picture, 2, 2, 0.55, 0.35) == ink("goal") != at(picture, 2, 2, 0.3, 0.35)
