"""A variant from the API, as the oracle searches it."""

from tests.oracle import oracle_steps
from tests.runs_for_tests import run_of


def variants(client, students, seed=2027):
    return client.get(f"/api/homework?students={students}&seed={seed}").json["variants"]


def run_in(variant):
    return run_of(**{name: variant[name] for name in ("board", "start", "order")})


def oracle_log(variant):
    steps = oracle_steps(run_in(variant))
    return [
        (len(step.squares), *step.squares[-1]) for step in steps if step.kind in ("start", "place")
    ]
