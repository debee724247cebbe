"""What a link to the program stack says: which example, and under which convention."""

from typing import Annotated

from webapp.program_stack.layout import Convention
from webapp.runs.form import Form, Switch, one_of


class ExampleChoice(Form, frozen=True):
    example: Annotated[str, one_of(("calls", "knight", "integral"))] = "calls"
    align: Switch = False
    returns: Switch = False
    hex: Switch = False  # show the bytes under the values

    @property
    def convention(self) -> Convention:
        return Convention(self.align, self.returns)

    @property
    def parameters(self) -> dict[str, str]:
        switches = self.convention._asdict() | {"hex": self.hex}
        return {"example": self.example} | {name: "on" for name in switches if switches[name]}
