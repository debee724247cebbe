"""A text that cannot be judged."""

from webapp.errors import InputError


class NotJudgedError(InputError):
    """Its gist says what the text is, and suits a table of a whole class.

    Its advice is for the program's author.
    """

    def __init__(self, gist: str, *advice: str, needs_start: bool = False) -> None:
        super().__init__(" ".join([gist, *advice]))
        self.gist, self.advice, self.needs_start = gist, advice, needs_start
