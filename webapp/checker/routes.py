"""Check my program: the page, the same as JSON, and the two boards to step through."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from webapp.checker.given import FIELDS, Given
from webapp.checker.judging import check
from webapp.checker.parting_link import PartingLink
from webapp.checker.reading import decode, too_much_text
from webapp.checker.refusals import NotJudgedError
from webapp.checker.slowness import WaitAdvice, advice_on
from webapp.checker.steps import PartingPage
from webapp.checker.verdict import Verdict
from webapp.errors import InputError
from webapp.language import _
from webapp.limits import LIMITS
from webapp.numbering import counting_from, current_base
from webapp.pages.context import background, parameters, read
from webapp.pages.failures import refuse
from webapp.problems import problem_of
from webapp.problems.knight.bugs.catalogue import NO_UNDO
from webapp.problems.knight.bugs.running import marks_of
from webapp.problems.knight.run import SQUARE_FIELDS, KnightRun
from webapp.runs.fields import spellings_in
from webapp.runs.form import FieldErrors

blueprint = Blueprint("checker", __name__)

# The page asks again for a forecast that is late. A caller of the API cannot.
SECONDS_FOR_A_PAGE, SECONDS_FOR_DATA = 0.2, 5
# The name of the part that the page cuts from too long a log. A reload sends it empty.
BEGINNING = "beginning-of-the-log.txt"
# Without a flush, a C program that crashes or is stopped loses the end of its log.
LOG_LINES = {
    "Python": "print(number, row, col)",
    "Pascal": "writeln(number, ' ', row, ' ', col);",
    "C": 'printf("%d %d %d\\n", number, row, col); fflush(stdout);',
    "C++": "std::cout << number << ' ' << row << ' ' << col << std::endl;",
    "Java": 'System.out.println(number + " " + row + " " + col);',
}


@blueprint.before_request
def allow_a_long_log() -> None:
    request.max_content_length = LIMITS.check_bytes + LIMITS.request_bytes
    request.max_form_memory_size = request.max_content_length


@blueprint.errorhandler(RequestEntityTooLarge)
def refuse_a_longer_one(_failure: RequestEntityTooLarge) -> ResponseReturnValue:
    if request.endpoint == "checker.data":
        return refuse(str(too_much_text()), 413)
    return _page({}, errors={"text": str(too_much_text())}), 413


@blueprint.get("/check")
def form() -> ResponseReturnValue:
    typed = {name: text for name, text in parameters().items() if name in FIELDS}
    if parameters().get("example") == "log":
        marks, _ending = marks_of(KnightRun(), NO_UNDO, LIMITS.check_steps)
        lines = (f"{number} {row - 1} {column - 1}\n" for number, row, column in marks)
        return _judged({"text": "".join(lines), "board": str(KnightRun().board.rows)})
    return _page(_respelled(typed, current_base()))


@blueprint.post("/check")
def submit() -> ResponseReturnValue:
    typed = _sent()
    upload = request.files.get("file")
    if upload and upload.filename == BEGINNING and not typed["text"]:
        again = _("The browser has not sent the file again. Choose it once more.")
        return _page(typed, errors={"text": again}), 422
    return _judged(typed)


@blueprint.post("/api/check")
def data() -> ResponseReturnValue:
    typed = parameters() | _sent()
    verdict = check(typed["text"], Given.read(typed))
    with counting_from(verdict.base):
        forecast = _forecast(verdict, SECONDS_FOR_DATA)
    return verdict.adding(forecast.paragraphs if forecast else []).data


@blueprint.get("/check/forecast")
def forecast() -> str:
    run = read(KnightRun)
    found, base = _forecast_of(run, 0), None if current_base() else 0
    return render_template("checker/forecast.html", run=run, forecast=found, base=base)


@blueprint.get("/check/steps")
def steps() -> str:
    return PartingPage(read(KnightRun), read(PartingLink)).play()


def _sent() -> dict[str, str]:
    """A file takes the place of the text, under either name."""
    upload = request.files.get("file") or request.files.get("text")
    text = decode(upload.read()) if upload else request.form.get("text", "")
    return request.form.to_dict() | {"text": text}


def _judged(typed: Mapping[str, str]) -> ResponseReturnValue:
    try:
        verdict = check(typed["text"], Given.read(typed, _typed_base(typed)))
    except FieldErrors as failure:
        return _page(typed, errors=failure.messages), 422
    except NotJudgedError as failure:
        return _page(typed, errors={"text": failure.gist}, refusal=failure), 422
    except InputError as failure:
        return _page(typed, errors={"text": str(failure)}), 422
    link = PartingLink.of(verdict, verdict.parting) if verdict.parting else None
    with counting_from(verdict.base):
        forecast = _forecast(verdict, SECONDS_FOR_A_PAGE)
        return _page(_respelled(typed, verdict.base), verdict=verdict, link=link, forecast=forecast)


def _typed_base(typed: Mapping[str, str]) -> int:
    """The form says what its squares count from. A link counts from 1."""
    return 0 if typed.get("typed_base") == "0" else 1


def _respelled(typed: Mapping[str, str], base: int) -> dict[str, str]:
    """With its squares counted as the rest of the page counts them."""
    fields = {**typed, "typed_base": str(base)}
    shift = base - _typed_base(typed)
    for name in SQUARE_FIELDS if shift else ():
        if squares := spellings_in(typed, [name]):
            # Even where rows count from 1, the corner may be typed as 0,0.
            moved = (
                each if shift < 0 and each.has_zero else each.shifted(shift) for each in squares
            )
            fields[name] = "; ".join(map(str, moved))
    return fields


def _page(typed: Mapping[str, str], **found: Any) -> str:
    fields = {name: typed.get(name, "") for name in ("text", *FIELDS)}
    found["typed_base"] = _typed_base(typed)
    found |= {"too_much": too_much_text(), "beginning": BEGINNING}
    context: dict[str, Any] = {"errors": {}, "verdict": None, "refusal": None} | found
    return render_template("checker/page.html", typed=fields, log_lines=LOG_LINES, **context)


def _forecast(verdict: Verdict, seconds: float) -> WaitAdvice | None:
    return _forecast_of(verdict.run, seconds) if verdict.run and verdict.needs_forecast else None


def _forecast_of(run: KnightRun, seconds: float) -> WaitAdvice | None:
    """None until it has been worked out."""
    if run.finds_all:
        return WaitAdvice([])
    work = background()
    outlook = work.wait_for(lambda: work.outlook(problem_of(run)), bool, seconds)
    return advice_on(outlook.data(work.last_known(run))) if outlook else None
