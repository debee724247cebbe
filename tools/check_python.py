"""Stop before anything is installed with a Python that is too old. Any Python 3 can run this."""

import sys

OLDEST = (3, 11)

if sys.version_info < OLDEST:
    sys.exit(
        "Python {}.{} or newer is needed, and this is {}.{}.".format(*OLDEST + sys.version_info[:2])
        + " Install a newer one and name it, as in: make run PYTHON=python3.13"
    )
