"""`knights-tour solve --find all`"""

import click

from webapp.cli.options import Exit, echo_board
from webapp.cli.searching import PLAIN_LEG
from webapp.counting import finish
from webapp.language import _, format_number
from webapp.problems.counting import count_solutions
from webapp.problems.problem import Problem
from webapp.search.position import Position
from webapp.search.replay import Replay


def print_every_solution(problem: Problem, most_placements: int) -> Exit:
    """As the listings print them: each with a blank line after it, and then their number."""
    last = Position(problem)
    while not last.is_end and (allowed := most_placements - last.placements) > 0:
        leg = min(allowed, problem.in_plain_time(PLAIN_LEG))
        last = Replay(last).to_solution(last.solutions + 1, leg)
        if last.is_solution:
            echo_board(last.numbered_board())
            click.echo()
    if last.is_end:
        click.echo(f"Solutions: {last.solutions}")
        return Exit.SOLVED if last.solutions else Exit.NO_SOLUTION

    message = _(
        "The search is not finished at the limit of {number} placements, with {found} found.",
        number=format_number(last.placements),
        found=format_number(last.solutions),
    )
    click.echo(message, err=True)
    if (total := finish(count_solutions(problem))) is not None:
        click.echo(_("Solutions in all: {number}", number=format_number(total)), err=True)
    return Exit.LIMIT
