"""The classic bugs of a knight's tour program, each as a few edits to our own listings.

catalogue.py defines them, and running.py runs the Python listing with one of them in it. For the
player, recording.py keeps every step, and search.py sets them beside the right search's.
slips.py defines more of them, for a diagnosis alone.
"""
