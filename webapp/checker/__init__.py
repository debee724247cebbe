"""Judging what a student's own program printed. The program itself is never run.

`reading` finds a log, boards or squares in the text. `tours` judges boards and squares, and `logs`
judges a log: `conventions` guesses how it counts, `walk` follows it, and `suspects` names its bug.
"""
