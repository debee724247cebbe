"""Reading handouts back."""

import io
import re
from xml.etree import ElementTree

from PIL import Image


def svg_of(client, query):
    reply = client.get(f"/figure.svg?{query}")
    assert reply.mimetype == "image/svg+xml"
    return ElementTree.fromstring(reply.data)


def part(svg, name):
    return svg.find(f".//*[@id='{name}']")


def picture_of(client, link):
    reply = client.get(link)
    assert reply.status_code == 200
    return Image.open(io.BytesIO(reply.data))


def squares_in(markup):
    """The numbered squares of a drawn board, which must count from 1 without a gap."""
    found = re.findall(r'data-on="(\d+),(\d+)">(\d+)<', markup)
    squares = {int(number): (int(row), int(column)) for row, column, number in found}
    return tuple(squares[number] for number in range(1, len(found) + 1))
