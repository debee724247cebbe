"""`knights-tour forecast`"""

import json

import click

from webapp.cli.options import Exit, echo_board, plain_failures, read_run, run_options


@click.command()
@run_options
@click.option("--json", "as_json", is_flag=True, help="Print what /api/forecast gives.")
@plain_failures()
def forecast(as_json: bool, **typed: str) -> None:
    """Say how the plain search ends and what it costs, without running it.

    Exits with 0 if a tour exists, 1 if none does, 2 for bad input and 3 if that is not known.
    """
    run = read_run(typed)

    from webapp.problems import problem_of

    found = problem_of(run).forecast()
    data = found.data(None)
    if as_json:
        click.echo(json.dumps(data))
    else:
        echo_board(data["board"] or [])
        click.echo(f"{data['outcome']}\n{data['cost']}")
    raise SystemExit({True: Exit.SOLVED, False: Exit.NO_SOLUTION, None: Exit.LIMIT}[found.exists])
