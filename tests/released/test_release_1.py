"""Links, commands and lesson files that followed the first release's manual still work."""

import json
from pathlib import Path

import pytest

from tests.released import uses
from webapp.lessons.library import Library

ANSWERS = json.loads(Path(__file__).with_name("answers.json").read_text())


@pytest.mark.parametrize("link", uses.LINKS + uses.lesson_links())
def test_a_link_gives_what_it_gave(client, link):
    assert uses.answer_to_link(client, link) == ANSWERS[link]


@pytest.mark.parametrize("command", uses.COMMANDS)
def test_a_command_prints_what_it_printed(command):
    assert uses.answer_to_command(command) == ANSWERS[command]


@pytest.mark.parametrize("file", sorted(uses.LESSONS.iterdir()), ids=lambda file: file.stem)
def test_a_lesson_file_opens_whole(file):
    lesson = Library(uses.LESSONS).find(f"own-{file.stem}")
    for stop, written in zip(lesson.stops, uses.stops_of(file), strict=True):
        assert stop.walk == written.get("walk", 0)
        read = {"text": stop.text}
        if question := stop.question:
            assert question.correct == written.get("correct")
            read |= {"question": question.asked, "answer": question.answer}
            read |= {"choices": question.choices}
        for key in written.keys() - {"link", "walk", "correct"}:
            texts = written[key] if isinstance(written[key], dict) else {"en": written[key]}
            assert read[key].by_language == texts
