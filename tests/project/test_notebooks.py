"""The notebooks in docs/examples, run from top to bottom."""

import re
import subprocess
import sys
from itertools import product

import pytest

from gridmaze import a_star, generate
from render.stills import words
from support import ROOT
from watching.reading import scene_of, solid_cells

nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")

EXAMPLES = ROOT / "docs" / "examples"


def executed(name):
    notebook = nbformat.read(EXAMPLES / name, as_version=4)
    return nbclient.NotebookClient(notebook, timeout=120).execute()


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def results(notebook):
    return [out.data for cell in code_cells(notebook) for out in cell.outputs if "data" in out]


def printed(notebook):
    return "".join(out.get("text", "") for cell in code_cells(notebook) for out in cell.outputs)


@pytest.fixture(scope="module")
def tour():
    return executed("tour.ipynb")


def test_every_cell_of_the_tour_draws(tour):
    kinds = [set(result) - {"text/html"} for result in results(tour)]
    assert kinds == [{"text/plain", "image/png"}] * len(code_cells(tour))
    assert "SOLVED" in results(tour)[-2]["text/plain"]


def test_the_question_of_the_tour_has_one_answer(tour):
    listed = re.findall(r"(\(.*\)): total (\d+), estimate (\d+)", printed(tour))
    best, second, *_ = sorted((int(total), int(guess), cell) for cell, total, guess in listed)
    assert best[:2] < second[:2]
    assert re.search(r"Next: .* looks at (.*)>", printed(tour))[1] == best[2]


def test_an_export_to_latex_has_the_stills(tour):
    exporter = pytest.importorskip("nbconvert").LatexExporter()
    latex, _ = exporter.from_notebook_node(nbformat.v4.new_notebook(cells=code_cells(tour)))
    assert latex.count(".png") >= len(results(tour))


@pytest.mark.slow
def test_the_manuals_command_for_a_sanitized_export_gives_stills(tour, tmp_path):
    pytest.importorskip("nbconvert")
    manual = (ROOT / "docs" / "pictures.md").read_text("utf-8").replace("\\\n", "")
    arguments = re.search(r"jupyter (nbconvert .*--sanitize-html.*)", manual)[1].split()
    nbformat.write(tour, tmp_path / "lesson.ipynb")
    subprocess.run([sys.executable, "-m", *arguments], cwd=tmp_path, check=True)
    html = (tmp_path / "lesson.html").read_text("utf-8")
    assert len(re.findall(r'<img[^>]* src="data:image/png', html)) == len(results(tour))
    assert "gridmaze-player" not in html and "Next: " in html


def test_the_first_lesson_shows_what_its_text_says():
    lesson = executed("first_lesson.ipynb")
    assert not any("yield" in cell.source for cell in lesson.cells)
    _, by_hand, garden, island, search, race = results(lesson)
    assert all("gridmaze-player" in each["text/html"] for each in (by_hand, garden, island, race))
    assert "SOLVED" in garden["text/plain"] and "STOPPED" in island["text/plain"]
    assert "SOLVED" in search["text/plain"]


def test_both_solvers_of_the_first_lesson_come_back_from_a_dead_end():
    names = {}
    for cell in code_cells(nbformat.read(EXAMPLES / "first_lesson.ipynb", as_version=4)):
        exec(cell.source, names)
    for maze, program in ("garden", "right_hand"), ("island", "search"):
        run = names["record"](names[maze], names[program])
        assert set(run.trail) > set(run.path)


def test_the_exercise_without_visited_add_gives_a_replay():
    names = {}
    for cell in code_cells(nbformat.read(EXAMPLES / "first_lesson.ipynb", as_version=4)):
        if "visited.add" in cell.source:
            break
        exec(cell.source, names)
    *definitions, last = [line for line in cell.source.splitlines() if "visited.add" not in line]
    exec("\n".join(definitions), names)
    assert "went past max_moves" in repr(eval(last, names))


def test_each_replay_of_the_broken_programs_shows_its_bug():
    notebook = executed("find_the_bug.ipynb")
    assert printed(notebook).count("Is there a way? True") == 2
    assert ["gridmaze-player" in each["text/html"] for each in results(notebook)] == [True] * 4
    names, replays = {}, []
    for cell in code_cells(notebook):
        exec(cell.source, names)
        replays.append(names["replay"])
    wraps, endless, overwrites, long_way = replays
    step = int(re.search(r"at step (\d+), column index -1", words(wraps.to_svg()))[1])
    assert scene_of(wraps, step).current == scene_of(wraps).grid.index((2, 3))
    assert re.search(r"went into queue \d+ times", words(endless.to_svg()))
    assert (2, 1) in solid_cells(overwrites, 0) - solid_cells(overwrites)
    assert long_way.cells()["queue"][0] == (1, 0) and "Steps: 10" in printed(notebook)


def test_the_rule_of_the_tour_names_the_next_cell_in_other_mazes():
    cell = code_cells(nbformat.read(EXAMPLES / "tour.ipynb", as_version=4))[3].source
    for seed, moves in product(range(20), range(2, 12)):
        room = generate(6, 6, seed=seed, braid=1).with_costs([[1, 3, 1, 2, 1, 1]] * 6)
        names = {"room": room, "search": a_star(room).finish(), "print": lambda *_: None}
        exec(cell.replace("6", str(moves)), names)
        assert (
            min(names["notes"].frontier, key=names["rank"]) == names["search"].moves[moves].examined
        )


@pytest.mark.parametrize(
    ("number", "wrong", "right", "answer"),
    [
        (0, "col >= 4", "col >= 4 or col < 0", "False"),
        (1, "queue.append((r, c))", "queue.append((r, c)); maze[r][c] = 2", "That is all"),
        (2, "\n    maze[row][col] = 0", "\n        maze[row][col] = 0", "False"),
        (3, "queue.pop()", "queue.popleft()", "Steps: 2"),
    ],
)
def test_the_suggested_repairs_work(number, wrong, right, answer, capsys):
    cell = code_cells(nbformat.read(EXAMPLES / "find_the_bug.ipynb", as_version=4))[number]
    exec("from gridmaze import *\n" + cell.source.replace(wrong, right), {})
    assert answer in capsys.readouterr().out


def test_a_sanitized_export_with_the_classic_template_hides_the_scripts(tour):
    exporter = pytest.importorskip("nbconvert").HTMLExporter(
        template_name="classic", sanitize_html=True
    )
    html, _ = exporter.from_notebook_node(tour)
    assert re.search(r"\.collapse {\s*display: none", html) and html.count(' collapse">') == 7
