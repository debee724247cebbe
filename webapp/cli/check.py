"""`knights-tour check`"""

import gc
import json
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

from webapp.cli.folders import with_folders_opened
from webapp.cli.options import (
    collector_paused,
    knight_options,
    naming_the_flag,
    plain_failures,
    with_piped_order,
)
from webapp.errors import InputError
from webapp.language import N_, _
from webapp.limits import LIMITS

if TYPE_CHECKING:
    from webapp.checker.given import Given
    from webapp.checker.verdict import Verdict
    from webapp.homework.marking import Marking

Checked = tuple[str, "Verdict | str"]  # a file, and its verdict or why there is none

ALL_RIGHT, SOME_WRONG, SOME_UNREAD = 0, 1, 2
LABELS = {
    "right": N_("right"),
    "so-far": N_("right so far"),
    "needs-details": N_("details needed"),
    "doubt": N_("doubtful"),
    "wrong": N_("wrong"),
    "unread": N_("not read"),
}


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@knight_options
@click.option("--counts-from", default="", help="The number of the programs' first row: 0 or 1.")
@click.option("--prints-first", default="", help="What they print first: row or column.")
@click.option("--seed", default="", help="Hold each file to its own variant of this homework.")
@click.option("--students", default="", help="The size of that class.  [default: any]")
@click.option("--json", "as_json", is_flag=True, help="Print the fields of /api/check.")
@plain_failures()
def check(files: Sequence[str], seed: str, students: str, as_json: bool, **typed: str) -> None:
    """Judge what programs printed: a board, a list of squares, or a log.

    Each FILE gets one line. A folder stands for all the files in it except programs, and - is
    standard input. What no option gives is worked out from each file, so the defaults below do not
    apply.

    Exits with 0 if all are right as far as they go, 1 if any is wrong, and 2 if any cannot be read.
    """
    with collector_paused():
        from webapp.checker.given import Given
        from webapp.cli.one_file import verdict_on

        gc.freeze()  # Nothing that is loaded is garbage, so not even the exit need look at it.
    with naming_the_flag():
        given = Given.read(with_piped_order(typed))
        marking = _marking(seed, students, given) if seed or students else None
        files, programs = with_folders_opened(files)
    findings, is_alone = [], len(files) == 1
    name_width = max(len(click.format_filename(file)) for file in files)
    label_width = max(len(_(label)) for label in LABELS.values())
    verdicts = (
        (file, verdict_on(file, given, marking, is_brief=not (is_alone or as_json)))
        for file in (files if as_json else _in_order(files, marking))
    )
    for file, verdict in _with_copies(marking, verdicts) if marking else verdicts:
        name = click.format_filename(file)
        findings.append("unread" if isinstance(verdict, str) else verdict.finding)
        if as_json:
            fields = {"error": verdict} if isinstance(verdict, str) else verdict.data
            click.echo(json.dumps({"file": name} | fields))
            continue
        text = (
            verdict if isinstance(verdict, str) else verdict.sentence if is_alone else verdict.gist
        )
        label = _(LABELS[findings[-1]]).ljust(0 if is_alone else label_width)
        click.echo(f"{name:{name_width}}  {label}  {text}")
        if is_alone and not isinstance(verdict, str):
            click.echo(" ".join(verdict.inferred), err=True)
    if len(files) > 1 and not as_json:
        counts = (
            f"{_(label)}: {findings.count(each)}"
            for each, label in LABELS.items()
            if each in findings
        )
        click.echo(", ".join(counts), err=True)
    if marking and len(files) > 1:
        absences = marking.absences(programs) if students else None
        for remark in filter(None, (absences, marking.repeats, marking.about_the_seed(len(files)))):
            click.echo(remark, err=True)
    is_any_wrong = bool({"wrong", "doubt"} & set(findings))
    raise SystemExit(
        SOME_UNREAD if "unread" in findings else SOME_WRONG if is_any_wrong else ALL_RIGHT
    )


def _in_order(files: Iterable[str], marking: "Marking | None") -> list[str]:
    by_name = sorted(files, key=_by_number)
    return sorted(by_name, key=marking.place_in_the_class) if marking else by_name


def _by_number(name: str) -> str:
    """So that variant-2 comes before variant-10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name)


def _marking(seed: str, students: str, given: "Given") -> "Marking":
    from webapp.checker.given import Given
    from webapp.homework.link import ClassLink
    from webapp.homework.marking import Marking

    if given != Given.read({}) or not seed:
        raise InputError(_("Homework needs --seed, and takes the whole run from each variant."))
    return Marking(ClassLink.read({"seed": seed, "students": students or str(LIMITS.students)}))


def _with_copies(marking: "Marking", verdicts: Iterable[Checked]) -> list[Checked]:
    """A copy may come before its original, so all are judged first."""
    return [
        (file, each if isinstance(each, str) else marking.among_the_others(file, each))
        for file, each in list(verdicts)
    ]
