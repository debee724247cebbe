"""How each problem is drawn and told. The rest of the player is the same for all."""

from webapp.presenters.knight import KnightPresenter
from webapp.presenters.presenter import Presenter
from webapp.presenters.queens import QueensPresenter
from webapp.runs.run import Run

PRESENTERS: dict[str, Presenter] = {"knight": KnightPresenter(), "queens": QueensPresenter()}


def presenter_of(run: Run) -> Presenter:
    return PRESENTERS[run.problem]
