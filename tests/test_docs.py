"""The manual says what the program does."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from webapp.cli.main import main
from webapp.lessons.reader import LESSON_KEYS, STOP_KEYS, read_lesson
from webapp.limits import Limits

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = (ROOT / "docs/reference/README.md").read_text("utf-8")


def test_the_limits_are_listed_as_they_stand():
    rows = [
        f"| `{each.name}` | {each.default:,} | {each.metadata['meaning']} |"
        for each in fields(Limits)
    ]
    assert REFERENCE.endswith("|---|---|---|\n" + "\n".join(rows) + "\n")


def test_every_command_and_option_is_documented():
    for name, command in main.commands.items():
        assert f"`knights-tour {name}`" in REFERENCE
        for option in command.params:
            assert f"`{option.opts[0]}`" in REFERENCE or f"| `{option.name}` |" in REFERENCE


def test_the_lesson_format_and_its_example(tmp_path):
    guide = (ROOT / "docs/teachers/lessons.md").read_text("utf-8")
    assert all(f"`{key}`" in guide or f"[[{key}]]" in guide for key in LESSON_KEYS + STOP_KEYS)
    (tmp_path / "mine.toml").write_text(
        re.search("```toml\n(.*?)```", guide, re.DOTALL)[1], "utf-8"
    )
    assert [stop.beats for stop in read_lesson(tmp_path / "mine.toml", "mine").stops] == [3, 2]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert (
        page.relative_to(ROOT).as_posix() in (ROOT / "README.md").read_text("utf-8")
        or page == PAGES[0]
    )
