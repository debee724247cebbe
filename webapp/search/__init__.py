"""The backtracking search, and positions in it. It knows nothing of pages, text or storage.

Start with loop.py.
"""
