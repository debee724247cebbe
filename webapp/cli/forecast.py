"""`knights-tour forecast`"""

import json

import click

from webapp.cli.options import Exit, echo_board, plain_failures, read_run, run_options
from webapp.limits import LIMITS


@click.command()
@run_options
@click.option("--json", "as_json", is_flag=True, help="Print the fields of /api/forecast.")
@click.option("--count", is_flag=True, help="Count exactly, even if that takes minutes.")
@plain_failures()
def forecast(as_json: bool, count: bool, **typed: str) -> None:
    """Say how the plain search ends and what it costs, without running it.

    Exits with 0 if a tour exists, 1 if none does, 2 for bad input and 3 if that is not known.
    """
    run = read_run(typed)

    from webapp.cli.searching import counted
    from webapp.problems import problem_of
    from webapp.problems.counting import UNASKED_SECONDS

    problem = problem_of(run)
    found = problem.forecast()
    data = found.data(None)
    if not data["exact"]:
        trace = counted(
            problem_of(problem.forecast_run or run),
            LIMITS.count_seconds if count else UNASKED_SECONDS,
        )
        data = found.data(trace.last if trace else None)
    if as_json:
        click.echo(json.dumps(data))
    else:
        echo_board(data["board"] or [])
        click.echo(f"{data['outcome']}\n{data['cost']}")
    raise SystemExit({True: Exit.SOLVED, False: Exit.NO_SOLUTION, None: Exit.LIMIT}[found.exists])
