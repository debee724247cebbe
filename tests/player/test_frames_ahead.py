"""Frames that come several at a time are those that one press after another would get."""

import html
import re

import pytest

from webapp.player.playing import BETWEEN_FRAMES, CHARACTERS_AHEAD

FRAGMENT = {"HX-Request": "true", "HX-Request-Type": "partial"}


def frames(client, link, go, count=1):
    reply = client.get(f"{link}&go={go}&frames={count}", headers=FRAGMENT)
    assert reply.status_code == 200
    return reply.text.split(BETWEEN_FRAMES)


def link_of(frame):
    return html.unescape(re.search(r'data-url="([^"]*)"', frame)[1])


@pytest.mark.parametrize("go", ["forward", "back"])
@pytest.mark.parametrize(
    "link",
    [
        "/tour?step=100",
        "/tour?step=100&by=line&line=2&show=stack,listing,explicit,tree&lang=ru&base=0",
        "/tour?board=4&start=2,2&step=71&predict=on",
        "/tour?board=3x4&find=all&by=try&step=40&mode=lecture",
        "/tour?problem=hanoi&step=9",
        "/tour?problem=factorial&n=8&step=7&predict=on",
        "/queens?board=6&step=20",
        "/compare?board=4&start2=2,2&step=50",
        "/stack?example=knight&step=50",
        "/stack?example=integral&step=20",
    ],
)
def test_they_are_the_frames_of_single_presses(client, link, go):
    together = frames(client, link, go, 4)
    assert len(together) == 4
    for frame in together:
        assert [frame] == frames(client, link, go)
        link = link_of(frame)


def test_they_stop_at_either_end(client):
    assert len(frames(client, "/tour?board=3&by=try&step=3", "back", 6)) == 3
    assert len(frames(client, "/tour?board=3x4&step=end", "forward", 6)) == 1


def test_fewer_large_frames_are_sent(client):
    *others, _last = frames(client, "/tour?board=20&strategy=warnsdorff&step=150", "forward", 200)
    assert 0 < sum(map(len, others)) < CHARACTERS_AHEAD
