"""Links that followed the first release's manual still show what they showed."""

import pytest

from tests.web.pages import attribute


@pytest.mark.parametrize(
    ("link", "step"),
    [
        ("/?board=5x5&start=1,1&order=34567812&step=1000", 1000),
        ("/tour?step=end&by=try&show=none&zoom=10-90&lang=pl&mode=embed", 252),
        ("/tour?at=3&predict=on&mode=lecture", 3),
        ("/tour?by=line&program=scheme&step=3&line=2&show=listing,tree,forecast", 3),
        ("/tour?program=cpp&show=explicit&strategy=pruned&limit=1e7&step=9", 9),
        ("/tour?problem=queens&board=4&step=5&start=2,2&order=87654321", 5),
        ("/queens?board=6&step=40&program=pascal", 40),
        ("/compare?board=6&order2=34567812&strategy2=warnsdorff&step=50", 50),
        ("/stack?step=5&align=on&returns=on", 5),
        ("/stack?example=knight&board=4&start=2,2&step=22", 22),
        ("/stack?example=integral&step=9", 9),
        ("/lessons/1-backtracking", 0),
    ],
)
def test_a_released_link(client, link, step):
    assert attribute(client.get(link, follow_redirects=True).text, "data-step") == str(step)
