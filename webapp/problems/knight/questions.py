"""The knight's words for predict mode."""

from webapp.language import N_

QUESTIONS = {
    "next": N_("Call {call} is on {origin}. Which square comes next, or is it a dead end?"),
    "next-none": N_("Dead end"),
    "resume": N_("Call {call} resumes on {origin}. Which move does it try now?"),
    "resume-none": N_("No moves left"),
    "not-stuck": N_("It is no dead end: move {choice} still reaches a free square."),
    "out-of-reach": N_("No knight’s move leads there from {origin}."),
    "no-restart": N_(
        "The loop does not start again: this call has already tried moves {first} to {tried}."
    ),
    "no-restart-one": N_(
        "The loop does not start again: this call has already tried move {first}."
    ),
    "off-board": N_("Move {choice} would leave the board."),
    "blocked": N_("Square {square} is blocked."),
    "visited": N_("Square {square} has already been visited."),
    "not-first": N_("Move {choice} comes first, and its square is free."),
    "not-done": N_("This call has not tried all eight moves yet."),
    "no-skipping": N_("The loop skips nothing: it tests move {choice} first, free or not."),
}
# A projector shows no title, so these questions name their strategy.
WARNSDORFF_QUESTIONS = QUESTIONS | {
    "next": N_("Call {call} is on {origin}. Where does Warnsdorff’s rule go, or is it a dead end?"),
    "resume": N_("Call {call} resumes on {origin}. Which move does Warnsdorff’s rule try now?"),
    "no-restart": N_("The loop does not start again: this call has already tried that move."),
    "no-restart-one": N_("The loop does not start again: this call has already tried that move."),
    "not-first": N_("Move {choice} comes first: fewest onward moves, and ties go by the order."),
    "no-skipping": N_("Move {choice} comes first: fewest onward moves, and blocked moves go last."),
}
PRUNED_QUESTIONS = QUESTIONS | {
    "next": N_("Call {call} is on {origin}. Where does the pruned search go, or does it give up?"),
    "next-none": N_("It gives up"),
    "not-stuck": N_("It sees no reason to give up, and move {choice} reaches a free square."),
    "cut": N_("That square is free, but no tour can follow, so the pruned search gives up here."),
}
QUESTIONS_BY_STRATEGY = {
    "plain": QUESTIONS,
    "warnsdorff": WARNSDORFF_QUESTIONS,
    "pruned": PRUNED_QUESTIONS,
}
