"""What a problem must supply in order to be played, exported and printed."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from webapp.counting import Paths
from webapp.errors import InputError
from webapp.language import _, current_language, ngettext
from webapp.listings.listing import Listing, Programs
from webapp.numbering import current_base
from webapp.problems.board import BoardView
from webapp.problems.diagram import Diagram
from webapp.problems.outlook import Outlook, no_forecast
from webapp.problems.playable import Playable
from webapp.runs.fields import read_choice
from webapp.runs.run import Run
from webapp.search.moment import Moment
from webapp.search.position import Position
from webapp.search.space import SearchSpace


class Problem(SearchSpace, Playable):
    """One run of a problem: its search, and how that is drawn and told."""

    statuses: ClassVar[tuple[str, str]] = ("solved", "no-solution")  # in the API
    no_solution = "No solution."  # printed by `solve`, and by its programs
    examples: ClassVar[dict[str, Run]] = {}  # by untranslated names, which say what they show
    panels: tuple[str, ...] = ("stack", "tree")  # the first two are shown at first sight
    other_pages: tuple[str, ...] = ()  # that can show its runs: compare, program_stack, puzzle
    has_start: ClassVar[bool] = False  # does a piece stand on a chosen square before step 0?
    moves_by_hand = 24  # placements and undos in one task of a worksheet

    @classmethod
    def kinds_of_run(cls) -> list[Run]:
        """A small run for each kind of rules that it has, so that all are compiled at the start."""
        return [cls.run_type.read({})]

    # Words

    @property
    @abstractmethod
    def stack_headings(self) -> tuple[str, str]:
        """What a call works on, and what it chooses."""

    @property
    @abstractmethod
    def questions(self) -> dict[str, str]:
        """Predict mode's untranslated words. questions.py lists the keys."""

    def why_cut(self, position: Position) -> str:
        """Asked only of a problem that can cut."""
        raise NotImplementedError

    @property
    @abstractmethod
    def rules_in_words(self) -> list[str]:
        """For a worksheet: how to do this search by hand."""

    @abstractmethod
    def sentence(self, position: Position) -> str:
        """What the step did, and why."""

    @abstractmethod
    def subjects(self, position: Position) -> Sequence[object]:
        """What each call on the stack works on."""

    @abstractmethod
    def choice_name(self, choice: int) -> str:
        """One choice, counted from 1, such as `move 3`."""

    @abstractmethod
    def failure(self, choice: int, steps: str) -> str:
        """What a jump over a failed choice says."""

    @property
    def puzzle(self) -> str:
        """The question that the search answers, for someone who has never met it."""
        return _("Is there a solution?")

    def verdict(self, end: Position) -> str:
        """How the search ended, in a word or two."""
        if self.run.finds_all and end.solutions:
            return ngettext("{count} solution", "{count} solutions", end.solutions)
        return _("Solved") if end.is_solved else _("No solution")

    @property
    def data(self) -> dict[str, object]:
        """The run, for the API. Every problem's has an `order`."""
        return {"problem": self.run.problem, "order": None}

    # Drawing

    @abstractmethod
    def draw(self, moment: Moment) -> BoardView:
        """The board as it stands, with what the step in hand is doing to it."""

    @property
    @abstractmethod
    def legend(self) -> dict[str, str]:
        """For a figure: every shape that the run can show, with its untranslated name."""

    # What only some problems can do

    def diagram(self, moment: Moment, level: int) -> Diagram | None:
        """The choices of one open call, as a picture."""
        return None

    @property
    def programs(self) -> Programs | None:
        return None

    @property
    def forecast_run(self) -> Run | None:
        """The run whose forecast speaks for this one, if there is one."""
        return None

    @property
    def has_estimates(self) -> bool:
        """Is the forecast about this very search, so that it can put counts to any place in it?"""
        return self.forecast_run == self.run

    def forecast(self) -> Outlook:
        """Slow. A server leaves it to its background work."""
        raise no_forecast()

    @property
    def can_count(self) -> bool:
        """Can it tell how the search ends and what its subtrees are, without searching?"""
        return False

    def foreseen_end(self) -> Position | None:
        """The last step, if that can be told without the search. Its counts mean nothing. Slow."""
        return None

    def known_sizes(self) -> Mapping[bytes, int]:
        """Of the failed subtrees that need no more counting, by their paths."""
        return {}

    def paths_from(self, path: bytes, ranks: list[int]) -> Paths:
        """For counting: the paths that go on from one, by some of its choices."""
        raise NotImplementedError

    @property
    def all_solutions(self) -> Paths | None:
        """For counting them without a search, if they are paths in a graph."""
        return None

    def listing(self, program: str) -> Listing:
        return _listing(self, program, current_language.get(), current_base())


@lru_cache(maxsize=256)
def _listing(problem: Problem, program: str, _language: str, _base: int) -> Listing:
    if (programs := problem.programs) is None:
        raise InputError(_("This problem has no program to show."))
    return Listing(
        problem.run,
        programs,
        read_choice(program or next(iter(programs.templates)), programs.templates),
    )
