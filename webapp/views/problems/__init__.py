"""How each problem is drawn and told. The rest of the player is the same for all."""

from webapp.runs.run import Run
from webapp.views.problems.knight import KnightPresenter
from webapp.views.problems.presenter import Presenter
from webapp.views.problems.queens import QueensPresenter

PRESENTERS: dict[str, Presenter] = {"knight": KnightPresenter(), "queens": QueensPresenter()}


def presenter_of(run: Run) -> Presenter:
    return PRESENTERS[run.problem]
