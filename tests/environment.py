"""Run a command in a virtual environment that holds this checkout and some dependency groups."""

import os
import subprocess
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def requirements(groups):
    """Read the groups here, since the pip that comes with Python 3.11 has no --group."""
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["dependency-groups"]
    return [requirement for group in groups for requirement in listed[group]]


def run_in(folder, groups, arguments):
    python = ROOT / folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(ROOT / folder, with_pip=True)
    install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*install, ROOT, *requirements(groups)], check=True)
    return subprocess.run([python, *arguments]).returncode
