"""Reading a page's HTML without a browser."""

import html
import re

FRAGMENT = {"HX-Request": "true", "HX-Request-Type": "partial"}


def attribute(page, name):
    return html.unescape(re.search(f'{name}="([^"]*)"', page)[1])


def text_of(page, element_id):
    inside = re.search(rf'<(\w+) id="{element_id}"[^>]*>(.*?)</\1>', page, re.DOTALL)[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", inside)).split())


def frame(client, link):
    """The frame of a link, once nothing more is awaited."""
    while "data-awaited" in (reply := client.get(link, headers=FRAGMENT)).text:
        pass
    assert reply.status_code == 200, reply.text
    return reply.text
