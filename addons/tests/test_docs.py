import re
import shutil

import pytest
from runner import ROOT, run_python


@pytest.mark.parametrize("page", ["graders.md", "mastermind.md", "formats.md"])
def test_the_recipes_in_the_docs_pass_under_pytest(page, tmp_path):
    recipes = re.findall("```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)
    (tmp_path / "test_recipes.py").write_text("\n".join(recipes), "utf-8")
    for script in "hangman.py", "mastermind.py", "wordlists.py":
        shutil.copy(ROOT / script, tmp_path)
    shutil.copytree(ROOT / "wordlists", tmp_path / "wordlists")
    run = run_python(["-m", "pytest", "-q", "test_recipes.py"], folder=tmp_path)
    assert run.status == 0, run.stdout
