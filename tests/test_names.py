"""Rules about the code's shape that import-linter cannot express."""

import ast
import re
from collections import Counter
from pathlib import Path

from webapp.problems import PROBLEMS

ROOT = Path(__file__).parent.parent
SOURCES = sorted((ROOT / "webapp").rglob("*.py"))


def test_no_two_classes_share_a_name():
    nodes = (node for file in SOURCES for node in ast.walk(ast.parse(file.read_bytes())))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_nothing_asks_for_a_problem_by_name():
    names = "|".join(PROBLEMS)
    comparison = re.compile(rf"""problem\b\W*(==|!=| in )\W*({names})\b""")
    files = [*SOURCES, *(ROOT / "templates").rglob("*.*"), *(ROOT / "static" / "js").rglob("*.js")]
    assert comparison.search('run.problem == "queens"')
    assert [file.name for file in files if comparison.search(file.read_text("utf-8"))] == []
