"""The versions that the dot files repeat are those of pyproject.toml."""

import re

import pytest

from support import ROOT

pytestmark = pytest.mark.skipif(not (ROOT / ".ci").exists(), reason="an sdist has no dot files")


def found(pattern, file):
    return re.findall(pattern, (ROOT / file).read_text("utf-8"))


def test_every_python_is_tested():
    named = found(r"Python :: (3\.\d+)", "pyproject.toml")
    assert found(r'"(3\.\d+)"', ".github/workflows/tests.yml") == named
    assert found(r"python=(3\.\d+)", ".ci/run") == [named[-1]]


def test_pre_commit_runs_the_pinned_ruff():
    (pinned,) = found(r"ruff==[\d.]+", "pyproject.toml")
    assert set(found(r"ruff==[\d.]+", ".pre-commit-config.yaml")) == {pinned}
