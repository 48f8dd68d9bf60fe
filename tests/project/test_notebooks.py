"""The notebooks in docs/examples, run from top to bottom."""

import re

import pytest

from support import ROOT

EXAMPLES = ROOT / "docs" / "examples"


def test_the_tour():
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    tour = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    nbclient.NotebookClient(tour, timeout=120).execute()
    results = [cell.outputs[-1].data for cell in tour.cells if cell.cell_type == "code"]
    assert all(set(result) == {"text/plain", "text/html", "image/png"} for result in results)
    printed = "".join(out.text for cell in tour.cells for out in cell.get("outputs", [])[:-1])
    best, looked_at = re.search(r"Best: (.*)\nNext: .* looks at (.*)>", printed).groups()
    assert looked_at in best and "SOLVED" in results[-2]["text/plain"]
    latex, _ = (
        pytest.importorskip("nbconvert")
        .LatexExporter()
        .from_notebook_node(
            nbformat.v4.new_notebook(
                cells=[cell for cell in tour.cells if cell.cell_type == "code"]
            )
        )
    )
    assert latex.count(".png") >= len(results)
