"""The puzzle's page, the way from it into the player, and the same hints as JSON."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webapp.errors import BusyError
from webapp.pages.address import Address, run_address, this_page
from webapp.pages.context import background, parameters, read, wants_fragment
from webapp.player.link import Action
from webapp.player.opening import SECONDS_FOR_DATA
from webapp.player.playing import PlayingPage
from webapp.puzzle import words
from webapp.puzzle.handover import Handover, hand_over, what_follows, which_search
from webapp.puzzle.hints import Hints, ask_for_hints, wait_for_hints
from webapp.puzzle.link import (
    HandMove,
    PuzzleLink,
    position_parameters,
    read_position,
    run_of,
    run_parameters,
)
from webapp.puzzle.scene import PuzzleScene
from webapp.puzzle.view import PuzzleView
from webapp.search.position import Position
from webapp.trace.place import Place

blueprint = Blueprint("puzzle", __name__)

# Most hints are ready sooner than this, and then come with the move instead of flickering in.
SECONDS_FOR_HINTS = 0.05
SECONDS_FOR_HANDOVER = 0.5


class PuzzlePage(PlayingPage[PuzzleScene]):
    page_template, frame_template = "puzzle/page.html", "puzzle/frame.html"

    def open(self) -> PuzzleScene:
        position, link = read_position(parameters()), read(PuzzleLink)
        ahead = tuple(each.square(run_of(position).board) for each in link.ahead)
        return PuzzleScene(position=position, ahead=ahead, wants_hints=link.hints)

    def act(self, scene: PuzzleScene, action: Action) -> PuzzleScene:
        scene = scene.act(action).moved(read(HandMove))
        if not scene.wants_hints:
            return scene
        return replace(scene, hints=wait_for_hints(background(), scene.position, SECONDS_FOR_HINTS))

    def address(self, scene: PuzzleScene) -> Address:
        return Address("puzzle.puzzle", scene.link)

    def frame_context(self, scene: PuzzleScene) -> dict[str, object]:
        return {"view": PuzzleView(scene)}

    def page_context(self, scene: PuzzleScene) -> dict[str, object]:
        form = Address("puzzle_form.change", run_parameters(run_of(scene.position)))
        return {"form": form.but(hints=scene.link.get("hints"))}


@blueprint.get("/puzzle")
def puzzle() -> str:
    return PuzzlePage().play()


@blueprint.get("/puzzle/program")
def program() -> str:
    """Says what the program will do with the position, and leads to the player."""
    ask = partial(_ask_for_handover, read_position(parameters()))
    context: dict[str, object] = {"player": None, "awaited": this_page()}
    if ready := background().wait_for(ask, bool, SECONDS_FOR_HANDOVER):
        handover, hints = ready
        context = {
            "player": run_address(handover.run, at=Place(handover.path) if handover.path else None),
            "tour": handover.tour and Address("puzzle.puzzle", position_parameters(handover.tour)),
            "what_follows": what_follows(handover, hints),
            "which_search": which_search(handover.way),
        }
    template = "puzzle/handover.html" if wants_fragment() else "puzzle/handover_page.html"
    return render_template(template, **context)


def _ask_for_handover(position: Position) -> tuple[Handover, Hints] | None:
    work = partial(hand_over, position)
    handover = background().queue.ask(("handover", position.run, position.path), work).result
    hints = ask_for_hints(background(), position)
    # If a tour exists, there is no need to wait until all are counted.
    return (handover, hints) if handover and (hints.is_complete or hints.here.exists) else None


@blueprint.get("/api/puzzle")
def data() -> ResponseReturnValue:
    position = read_position(parameters())
    hints = wait_for_hints(background(), position, SECONDS_FOR_DATA)
    if not hints.is_complete:
        raise BusyError
    mistake = hints.wrong_turn
    return hints.here._asdict() | {
        "board": position.numbered_board(),
        "moves": [
            {"square": position.calls.target(position.level, rank), **chance._asdict()}
            for rank, chance in hints.onward.items()
        ],
        "wrong_turn": mistake
        and {"number": mistake.number, "square": mistake.square, "is_first": mistake.is_first},
        "sentence": f"{words.headline(hints)} {words.explanation(position, hints)}",
    }
