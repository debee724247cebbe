"""The classic bugs of a knight's tour program, each as a few edits to our own listings.

catalogue.py defines them, and running.py runs the Python listing with one of them in it.
"""
