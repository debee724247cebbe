"""Lessons: sequences of stops in the real player. docs/lessons.md gives the file format."""
