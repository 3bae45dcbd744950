import ast
import re
import shutil
from pathlib import Path

import pytest

from landgrab import _core


@pytest.mark.parametrize("page", ["python.md", "learning.md"])
def test_the_code_on_a_page_runs(root, page, capsys):
    shutil.copy(root / "tests/data/tournament-v1.db", "results.db")
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs" / page).read_text(), re.DOTALL)
    exec("\n".join(blocks), {})
    assert capsys.readouterr().out


def test_the_stub_declares_what_the_module_has():
    def public(thing):
        return {name for name in vars(thing) if not name.startswith("_")}

    def declared(node):
        return {
            getattr(item, "name", None) or (getattr(item, "target", None) or item.targets[0]).id
            for item in node.body
            if isinstance(item, (ast.ClassDef, ast.FunctionDef, ast.Assign, ast.AnnAssign))
        } - {"__init__"}

    stub = ast.parse(Path(_core.__file__).with_name("_core.pyi").read_text())
    assert declared(stub) == public(_core)
    for node in stub.body:
        if isinstance(node, ast.ClassDef):
            assert declared(node) == public(getattr(_core, node.name))
