import re
import shutil

import pytest
from runner import ROOT, run_python

NO_TESTS = pytest.ExitCode.NO_TESTS_COLLECTED  # Collecting has still run the recipe.
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["graders.md", "mastermind.md", "formats.md"])
def test_the_recipes_in_the_docs_pass_under_pytest(page, tmp_path):
    recipes = re.findall("```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)
    (tmp_path / "test_recipes.py").write_text("\n".join(recipes), "utf-8")
    for script in "hangman.py", "mastermind.py", "wordlists.py":
        shutil.copy(ROOT / script, tmp_path)
    shutil.copytree(ROOT / "wordlists", tmp_path / "wordlists")
    run = run_python(["-m", "pytest", "-q", "test_recipes.py"], folder=tmp_path)
    assert run.status == (0 if "def test_" in "".join(recipes) else NO_TESTS), run.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        headings = re.findall("(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", x.lower()).replace(" ", "-") for x in headings]
