import re
from types import SimpleNamespace

import ifaddr
import pytest
import segno

from webapp.web.app import create_app

LINK = "/share?page=/tour&board=4&step=13&mode=lecture&score=1-2"


def test_on_loopback_it_says_how_to_let_the_room_in(client):
    page = client.get(LINK).text
    assert "--host 0.0.0.0" in page
    assert "qr-code" not in page


def test_the_code_holds_the_address_that_the_reader_used(client):
    page = client.get(LINK, base_url="https://example.edu/knight").text
    expected = segno.make_qr("https://example.edu/knight/tour?board=4&step=13", error="l")
    assert (
        re.findall(r'<path stroke="#000" d="[^"]*"', expected.svg_inline(lineclass=None))[0] in page
    )


def test_listening_everywhere_it_offers_the_rooms_network(tmp_path, monkeypatch):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.0.2.7"}
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in adapters.items()
        ],
    )
    page = (
        create_app(tmp_path, host="0.0.0.0")
        .test_client()
        .get(LINK, base_url="http://127.0.0.1:8000")
        .text
    )
    assert set(re.findall(r"http://([\d.:]+)/tour", page)) == {"192.0.2.7:8000"}


@pytest.mark.parametrize(
    ("origin", "warnings"),
    [
        ("http://127.0.0.1:8000", ["works only on this computer"]),
        ("http://example.edu", ["will not load"]),
        ("https://example.edu", []),
    ],
)
def test_the_snippet_says_when_a_course_page_cannot_load_it(client, origin, warnings):
    page = client.get(LINK, base_url=origin).text
    assert f'iframe src="{origin}/tour?' in page
    assert re.findall("works only on this computer|will not load", page) == warnings
