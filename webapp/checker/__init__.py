"""Judging what a student's own program printed. The program itself is never run.

`reading` finds a log, boards or squares in the text, and `tours` judges the last two. For a log,
`conventions` lists the ways in which it may count and `sizes` its boards. `walk` follows it,
`fitting` chooses the best way, `starts` weighs its start, and `suspects` puts the bugs to `trials`.
`diagnosis` joins those, and `logs` puts the result into words, with `advice` if no bug fits.
`endings`, `unfinished` and `crashes` judge a log that has no wrong line, and `no_tour` an answer
that it does not prove. `guesses` asks about all that the log leaves open, and `other_task` notices
a log with another board, start or order than was given. `no_log` answers a text that holds none of
these.
"""
