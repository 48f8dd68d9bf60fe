"""Every code block in the docs, and every example in a docstring, is run."""

import doctest
import importlib
import pkgutil
import re

import pytest

import gridmaze
import reference
from gridmaze._model.building import signs
from support import ROOT, code_blocks

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_docstrings():
    names = [module.name for module in pkgutil.walk_packages(gridmaze.__path__, "gridmaze.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["gridmaze", *names]]
    assert sum(result.attempted for result in results) > 100
    assert not any(result.failed for result in results)


@every_page
def test_code_blocks(page, capsys):
    """A text block is the output of the Python block before it. test_install runs shell blocks."""
    namespace, printed = {}, ""
    for language, code in code_blocks(page):
        assert printed == (code if language == "text" else "")
        if language == "python":
            exec(code, namespace)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(
                code, dict(vars(gridmaze)), page.name, None, 0
            )
            assert not doctest.DocTestRunner().run(test).failed
        else:
            assert language == "text" or (language, page.name) == ("sh", "README.md")
        printed = capsys.readouterr().out
    assert not printed


@every_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_reference_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "run tests/reference.py"


def test_every_public_name_is_in_one_topic_of_the_reference():
    assert sorted(" ".join(reference.TOPICS.values()).split()) == sorted(gridmaze.__all__)


def test_the_table_of_signs_is_the_one_in_use():
    text = (ROOT / "docs" / "formats.md").read_text("utf-8")
    table = {"Wall": signs.WALLS, "Floor": signs.FLOORS, "Start": signs.STARTS, "Goal": signs.GOALS}
    for role, known in table.items():
        row = re.search(rf"(?m)^\| {role} \|(.*)", text)[1]
        assert set(re.findall("`(.)`", row)) == set(map(str, known)) - {" "}
