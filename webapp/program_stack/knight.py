"""The variables of the knight's Pascal procedure, with the sizes that Free Pascal gives them."""

from webapp.program_stack.layout import ADDRESS, SHORT, Field, Function

INTEGER = SHORT._replace(name="integer")
MOVE_LIST = INTEGER._replace(name="move_list", length=8)
SHARED_BOOLEAN = ADDRESS._replace(name="var boolean")


def tour_procedure(sorts_moves: bool) -> Function:
    arguments = (*_integers("number", "row", "col"), Field("ok", SHARED_BOOLEAN))
    variables = _integers("move", "to_row", "to_col")
    if sorts_moves:
        variables = (*_integers("turn"), *variables, Field("moves", MOVE_LIST))
    return Function("tour", arguments, variables)


def _integers(*names: str) -> tuple[Field, ...]:
    return tuple(Field(name, INTEGER) for name in names)
