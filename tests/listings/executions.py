"""Really run a listing, and watch its search routine: each line, its variables and the board.

The compiled programs are instrumented by their syntax alone, with no help from the labels.
"""

import ast
import contextlib
import io
import re
import sys
from pathlib import Path
from typing import NamedTuple

from tests.listings import braces

UNSET = "-99"
# In the code that is added, SHIFT takes a number from 1 to the listing's own index.
BRACE_SUMS = {
    "knight": "for (int r = 1; r <= ROWS; r++) for (int c = 1; c <= COLS; c++)"
    " sum += board[r - SHIFT][c - SHIFT] * (r * 21 + c);",
    "queens": "for (int r = 1; r <= SIZE; r++) if (queen[r - SHIFT] + SHIFT > 0)"
    " sum += r * (r * 21 + queen[r - SHIFT] + SHIFT);",
}


class Seen(NamedTuple):
    """The program just after a line."""

    number: int
    event: str
    value: bool | None
    board: int  # a checksum
    variables: dict
    entries: tuple = ()  # of an explicit stack


def checksum(rows):
    return sum(
        number * (row * 21 + column)
        for row, numbers in enumerate(rows, start=1)
        for column, number in enumerate(numbers, start=1)
    )


def instrumented(listing):
    """The text of a compiled program that also notes each line of its routine, for `read_notes`."""
    if listing.program in ("c", "java"):
        summing = BRACE_SUMS[Path(listing.filename).stem.lower()]
        is_java = listing.program == "java"
        text = braces.instrumented(listing.source, listing.focus, is_java, summing, listing.base)
    else:
        text = {"pascal": _instrumented_pascal, "cpp": _instrumented_cpp}[listing.program](listing)
    return text.replace("SHIFT", str(1 - listing.base))


def read_notes(log):
    return [
        _read_note(note)
        for note in log.replace("TRUE", "true").replace("FALSE", "false").splitlines()
    ]


class _SeenEnoughError(Exception):
    pass


def watch_python(listing, most=None):
    """sys.settrace reports a line before it runs, so its result is read at the next event."""
    tree = ast.parse(listing.source)
    bodies = {
        node.lineno: node.body[0].lineno for node in ast.walk(tree) if isinstance(node, ast.If)
    }
    names, seen, running = {"__name__": "__main__"}, [], None

    def note(frame, number, event, value):
        base = listing.base
        if "board" in names:
            board = checksum(row[base:] for row in names["board"][base:])
        else:
            columns = [col + 1 - base for col in names["queen"][base:]]
            board = sum(row * (row * 21 + col) for row, col in enumerate(columns, start=1) if col)
        values = frame.f_locals
        variables = {name: str(values.get(name, "?")) for name in frame.f_code.co_varnames}
        seen.append(Seen(number, event, value, board, variables))
        if len(seen) == most:
            raise _SeenEnoughError

    def trace(frame, event, returned):
        nonlocal running
        if frame.f_code.co_firstlineno != listing.focus[0]:
            return None
        if event == "call":
            if running:
                note(frame.f_back, running, "line", None)
            note(frame, frame.f_lineno, "call", None)
        elif event == "return":
            note(frame, frame.f_lineno, "return", returned)
        elif running:
            value = frame.f_lineno == bodies[running] if running in bodies else None
            note(frame, running, "line", value)
        running = frame.f_lineno if event == "line" else None
        return trace

    code, earlier_trace = compile(tree, listing.filename, "exec"), sys.gettrace()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(_SeenEnoughError):
        sys.settrace(trace)
        try:
            exec(code, names)
        finally:
            sys.settrace(earlier_trace)
    return seen


def _read_note(note):
    number, event, value, board, variables, *entries = note.split("|")
    pairs = (pair.split("=") for pair in variables.split(";") if pair)
    return Seen(
        int(number),
        event,
        None if value == "-1" else int(value),
        int(board),
        {name: "?" if UNSET in text else text for name, text in pairs},
        tuple(entries),
    )


def _split(listing, comment):
    """The text before the search routine, its numbered lines without comments, and the rest."""
    lines = listing.source.splitlines()
    routine = [(number, re.sub(comment, "", lines[number - 1]).strip()) for number in listing.focus]
    return lines[: listing.focus[0] - 1], routine, lines[listing.focus[-1] :]


PASCAL_NOTE = """
function note(line: integer; event: string; value: integer): boolean;
var at_row, at_col: integer; sum: longint;
begin
  sum := 0;
  {sum};
  writeln(stderr, line, '|', event, '|', value, '|', sum, '|', {variables});
  note := value = 1
end;
begin
  {unset}
  note({first}, 'call', -1);
"""
PASCAL_SUMS = {
    "knight.pas": "for at_row := 1 to ROWS do for at_col := 1 to COLS do"
    " sum := sum + board[at_row - SHIFT, at_col - SHIFT] * (at_row * 21 + at_col)",
    "queens.pas": "for at_row := 1 to SIZE do if queen[at_row - SHIFT] + SHIFT > 0 then"
    " sum := sum + at_row * (at_row * 21 + queen[at_row - SHIFT] + SHIFT)",
}


def _instrumented_pascal(listing):
    before, routine, after = _split(listing, r"\{.*\}")
    texts = [text for _number, text in routine]
    heading = texts[: texts.index("begin")]
    arguments, local_names = (
        [name for names in re.findall(r"((?:\w+, )*\w+):", part) for name in names.split(", ")]
        for part in " ".join(heading).split(");")
    )
    moves = "'[', " + ", ', ', ".join(f"moves[{turn} - SHIFT]" for turn in range(1, 9)) + ", ']'"
    note = PASCAL_NOTE.format(
        sum=PASCAL_SUMS[listing.filename],
        variables=", ".join(
            f"';{name}=', {moves if name == 'moves' else name}" for name in arguments + local_names
        ),
        unset="".join(f"{name.replace('moves', 'moves[1]')} := {UNSET};" for name in local_names),
        first=listing.focus[0],
    )
    leave = f"note({listing.focus[-1]}, 'return', -1)"
    body = []
    for number, text in routine[len(heading) + 1 : -1]:
        plain_note = f"note({number}, 'line', -1)"
        if test := re.fullmatch(r"(if|until) (.*?)( then.*|)", text):
            rest = test[3].replace("exit", f"begin {leave}; exit end")
            body.append(f"{test[1]} note({number}, 'line', ord({test[2]})){rest}")
        elif text == "exit":
            body.append(f"{leave}; exit")
        elif text in ("repeat", "end", "end;"):
            body.append(text)
        elif text.startswith(("tour(", "solve(")):
            body.append(f"{plain_note}; {text}")
        else:
            body.append(f"begin {text}; {plain_note} end{';' * text.endswith(';')}")
    return "\n".join([*before, *heading, note, *body, f"; {leave} end;", *after])


# The routine's own variables hide these, for as long as they are in scope.
CPP_NOTE = r"""
int top = -99, move = -99, to_row = -99, to_col = -99;
Entry last = {-99, -99, -99};
bool note(int line, const char *event, int value, int top, int row, int col, int move,
          int to_row, int to_col, Entry last) {
  int sum = 0;
  @SUM
  std::fprintf(stderr, "%d|%s|%d|%d|top=%d;row=%d;col=%d;move=%d;to_row=%d;to_col=%d;"
               "last={%d, %d, %d}", line, event, value, sum, top, row, col, move, to_row, to_col,
               last.row, last.col, last.move);
  for (int at = (top > 3 ? top - 2 : 1) - SHIFT; at <= top - SHIFT; at++)
    std::fprintf(stderr, "|row=%d;col=%d;move=%d", stack[at].row, stack[at].col, stack[at].move);
  std::fprintf(stderr, "\n");
  return value == 1;
}
#define NOTE(line, event, value) note(line, event, value, top, row, col, move, to_row, to_col, last)
"""


def _instrumented_cpp(listing):
    before, ((first, header), *routine), after = _split(listing, "//.*")
    body = [f'{header} NOTE({first}, "call", -1);']
    for number, text in routine:
        text = re.sub(r"return (\w+);", rf'return NOTE({number}, "return", \1);', text)
        text = text.replace("return;", f'return (void) NOTE({number}, "return", -1);')
        if block := re.fullmatch(r"(if|while) \((.*)\) (\{|continue;)", text):
            text = f'{block[1]} (NOTE({number}, "line", {block[2]})) {block[3]}'
        elif guarded := re.fullmatch(r"if \((.*?)\) ((?:return|move) .*)", text):
            text = (
                f"{{ bool holds = {guarded[1]}; if (holds) {{ {guarded[2]} }}"
                f' NOTE({number}, "line", holds); }}'
            )
        elif not text.startswith(("}", "return")):
            text += f' NOTE({number}, "line", -1);'
        body.append(text)
    return "\n".join([*before, CPP_NOTE.replace("@SUM", BRACE_SUMS["knight"]), *body, *after])
