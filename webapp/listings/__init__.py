"""The programs that a class reads beside the board, and which of their lines each step runs.

Start with a program in programs/, then walk.py.
"""

from webapp.listings.catalogue import PROGRAMS, programs_for
from webapp.listings.listing import Listing, listing_for
from webapp.listings.walk import Frame, Line

__all__ = ["PROGRAMS", "Frame", "Line", "Listing", "listing_for", "programs_for"]
