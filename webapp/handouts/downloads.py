"""Files to keep: a program's source, and a range of the trace."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Annotated

from flask import Blueprint, Response
from pydantic import PlainValidator

from webapp.errors import InputError
from webapp.language import _, format_number
from webapp.listings import listing_for, programs_for
from webapp.player.link import Settings
from webapp.runs.fields import check_range, read_choice, read_step
from webapp.runs.form import Form, Number, one_of
from webapp.runs.run import Run
from webapp.search.replay import Replay
from webapp.trace.export import MEDIA_TYPES, export
from webapp.web.context import read, background
from webapp.web.scenes import complete_scene
from webapp.work.threads import giving_way

blueprint = Blueprint("downloads", __name__)


class Range(Form, frozen=True):
    first: Number = 0
    last: Annotated[int | None, PlainValidator(read_step)] = None
    format: Annotated[str, one_of(tuple(MEDIA_TYPES))] = "csv"


def attachment(content: str | bytes | Iterator[str], media_type: str, filename: str) -> Response:
    disposition = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return Response(content, mimetype=media_type, headers=disposition)


@blueprint.get("/listing")
def listing() -> Response:
    run = read(Run)
    programs = programs_for(run)
    chosen = listing_for(run, read_choice(read(Settings).program or programs[0], programs))
    return attachment(chosen.source, "text/plain", chosen.filename)


@blueprint.get("/trace")
def trace() -> Response:
    run, wanted, most = read(Run), read(Range), background().limits.export_steps
    check_range(wanted.first, wanted.last)
    first = complete_scene(run, step=str(wanted.first), at="").position
    last = wanted.first + most if wanted.last is None else min(wanted.last, wanted.first + most)
    if last - wanted.first == most and Replay.near(first).to_step(last).step == last:
        raise InputError(
            _(
                "A download holds at most {most} steps. Choose fewer, or use the command line.",
                most=format_number(most),
            )
        )
    with ExitStack() as slot:
        slot.enter_context(background().export_slot())
        name = f"{run.problem}-trace.{wanted.format}"
        pieces = giving_way(export(first, last, wanted.format))
        response = attachment(pieces, MEDIA_TYPES[wanted.format], name)
        response.call_on_close(slot.pop_all().close)
    return response
