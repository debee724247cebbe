"""`knights-tour solve`"""

import click

from webapp.cli.options import Exit, echo_board, plain_failures, read_run, run_options, whole_number
from webapp.language import _, format_number
from webapp.limits import LIMITS

QUICK_SEARCH = 10**7  # placements that take less time than loading the forecast does


@click.command()
@run_options
@click.option(
    "--limit",
    type=whole_number,
    metavar="PLACEMENTS",
    help="Really search, and give up after so many.  [default: ask the forecast, or else 1e9]",
)
@plain_failures()
def solve(limit: int | None, **typed: str) -> None:
    """Print the first solution, four characters a square, or a first recursion's result.

    Exits with 0 for a solution, 1 if there is none, 2 for bad input and 3 at the limit.
    """
    run = read_run(typed)

    from webapp.cli.searching import search
    from webapp.problems import problem_of, recursion_of
    from webapp.search.position import Position

    if recursion := recursion_of(run):
        click.echo(recursion.result)
        return
    problem = problem_of(run)
    most = problem.in_plain_time(LIMITS.placements) if limit is None else limit
    if run.finds_all:
        from webapp.cli.every_solution import print_every_solution

        raise SystemExit(print_every_solution(problem, most))

    def searched(placements: int) -> Position:
        return search(problem, lambda position: placements - position.placements)

    last = searched(most if limit is not None else problem.in_plain_time(QUICK_SEARCH))
    if limit is None and not last.is_end:
        last = problem.foreseen_end() or searched(most)
    if last.is_solved:
        echo_board(last.numbered_board())
    elif last.is_exhausted:
        click.echo(problem.no_solution)
        raise SystemExit(Exit.NO_SOLUTION)
    else:
        message = _(
            "The search is not finished at the limit of {number} placements. Raise --limit, or"
            " ask `knights-tour forecast` how it ends.",
            number=format_number(last.placements),
        )
        click.echo(message, err=True)
        raise SystemExit(Exit.LIMIT)
