"""The player's scripts and the data that Python sends them must agree. No browser is needed."""

import re
from html import unescape
from pathlib import Path
from typing import get_args

import gridmaze
from gridmaze import a_star, generate
from gridmaze._render.output.shapes import StampShape
from render.stills import data_of

FILES = list(Path(gridmaze.__file__).parent.glob("_render/player/scripts/*.js"))
SCRIPTS = "".join(re.sub("//.*", "", path.read_text("utf-8")) for path in FILES)


def names_read_from(variable):
    unpacked = re.findall(rf"const {{([^}}]*)}} = {variable};", SCRIPTS)
    dotted = re.findall(rf"(?<![\w.]){re.escape(variable)}\.(\w+)", SCRIPTS)
    return {*dotted, *re.findall(r"\w+", " ".join(unpacked))}


def test_the_scripts_read_only_what_is_sent():
    data = data_of(a_star(generate(3, 3, seed=1)).finish())
    assert {"inks", "panels"} <= names_read_from("data") <= data.keys()
    assert {"FLOOR"} <= names_read_from("data.INK") <= data["INK"].keys()
    methods = set(re.findall(r"\w+", re.search(r"const self = {(.*?)};", SCRIPTS, re.DOTALL)[1]))
    assert {"layers", "zoom"} <= names_read_from("panel") - methods <= data["panels"][0].keys()


def test_the_script_has_a_brush_for_each_shape_with_the_same_fields():
    brushes = dict(re.findall(r"(?m)^    (\w+)\(points, (.*)\) {$", SCRIPTS))
    assert brushes == {shape.__name__: ", ".join(shape._fields) for shape in get_args(StampShape)}


def test_every_script_is_sent_as_it_is_written():
    html = unescape(a_star(generate(3, 3, seed=1)).finish()._mime_()[1])
    assert FILES and [path.name for path in FILES if path.read_text("utf-8") not in html] == []
