import doctest
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest
from matplotlib.figure import Figure
from nbclient import NotebookClient

import onag
from onag import Domineering, Game, _language, _ruleset, _sweep

ROOT = Path(__file__).parents[3]


def test_values_are_tex_and_boards_are_svg():
    assert Game("{1|0}")._repr_latex_() == r"$\{1\mid 0\}$"
    for shown in Domineering(2, 3), Game("{2|1}").thermograph, onag.up.tree():
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")


def test_a_thermograph_is_plotted():
    ax = Game("{3|1}").thermograph.plot(Figure().subplots())
    assert ax.lines[0].get_xydata().tolist() == [[4, -1], [2, 1], [2, 2], [2, 1], [0, -1]]
    assert ax.xaxis_inverted()


def test_text_in_a_table_stays_text():
    page = onag.sweep([1], {"note": lambda _: "<b>&"})._repr_html_()
    assert [cell.text for cell in ElementTree.fromstring(page).iter("td")] == ["1", "<b>&"]


def test_the_tutorial_runs():
    notebook = nbformat.read(ROOT / "docs/tutorial.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = {kind for output in outputs for kind in output.get("data", {})}
    assert kinds >= {"text/latex", "image/svg+xml", "image/png", "text/html"}


def test_the_manual_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    for page in "README.md", "docs/python.md":
        # A fence would be taken for output.
        text = Path(page).read_text(encoding="utf-8").replace("```", "")
        examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
        failed, tried = doctest.DocTestRunner().run(examples)
        assert tried and not failed


@pytest.mark.parametrize("owner", [onag, _language.eval, _ruleset.Ruleset, _sweep.sweep])
def test_docstrings_run(owner):
    names = {**vars(onag), "__name__": __name__}
    examples = doctest.DocTestParser().get_doctest(owner.__doc__, names, owner.__name__, "", 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed
