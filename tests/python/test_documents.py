import doctest
import importlib
import pkgutil
import re
import shlex
import subprocess

import nbformat
import pytest
from nbclient import NotebookClient

import sylver


def test_the_examples_in_docstrings():
    names = [f"sylver.{module.name}" for module in pkgutil.iter_modules(sylver.__path__)]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["sylver", *names]]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) >= 10


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_in_the_manual(root, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "\n".join(re.findall(r"```pycon\n(.*?)```", (root / page).read_text(), re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(code, {}, page, page, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.failed == 0 and result.attempted > 0


def test_the_notebook_runs_and_says_what_it_shows(root, tmp_path):
    stored = nbformat.read(root / "python/tour.ipynb", as_version=4)
    fresh = nbformat.read(root / "python/tour.ipynb", as_version=4)
    NotebookClient(fresh, resources={"metadata": {"path": tmp_path}}).execute()

    def shown(notebook):
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        # The text of a DataFrame or a figure depends on the version of its library.
        pieces = [output.get("text", f"<{output.output_type}>\n") for output in outputs]
        # A busy kernel sends what one cell prints in several pieces.
        return "".join(pieces).splitlines()

    assert shown(fresh) == shown(stored) != []
    assert (tmp_path / "winning-openings.pdf").read_bytes().startswith(b"%PDF")


def test_the_tutorial_shows_what_its_commands_print(root, tmp_path):
    page = (root / "docs/tutorial.md").read_text()
    (tmp_path / "first.toml").write_text(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[0])
    examples = re.findall(r"```console\n\$ ./run (.*?)\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 5
    for command, shown in examples:
        arguments = [root / "build/sylver", *shlex.split(command)]
        done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, check=True)
        # A terminal gets a table aligned, and a pipe gets its commas.
        want, got = (text.replace(",", " ") for text in (shown, done.stdout))
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(want, got, flags), command
    assert (tmp_path / "mine/simplified-moves.svg").exists()


def test_every_link_in_the_manual_leads_somewhere(root):
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

    for page in [root / "README.md", root / "CHANGELOG.md", *(root / "docs").glob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists() and (not anchor or anchor in anchors(target)), (
                page,
                path,
                anchor,
            )
