"""What every problem has, whether it is a search or one of the first recursions."""

from abc import ABC, abstractmethod
from typing import ClassVar

from webapp.runs.run import Run
from webapp.runs.run_form import RunForm


class Playable(ABC):
    run_type: ClassVar[type[Run]]
    form_type: ClassVar[type[RunForm]] = RunForm
    page: ClassVar[str] = "tour"  # the player's address for it: /tour, unless it has its own

    @property
    @abstractmethod
    def title(self) -> str:
        """The run in a few words."""
