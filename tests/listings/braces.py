"""Instrument a recursive routine in C or Java by its syntax alone, so that it notes each line.

Each variable has a namesake outside the routine, which shows as ? while that one is out of scope.
"""

import re

TYPE = r"(?:int|long long|long|bool|boolean|char|String|StringBuilder|Integer\[\])"
C_NOTE = r"""
struct unset { int nothing; };
struct unset @UNSET;
void show_unset(struct unset none) { (void) none; fprintf(stderr, "?"); }
void show_number(long long number) { fprintf(stderr, "%lld", number); }
void show_truth(_Bool truth) { fprintf(stderr, truth ? "true" : "false"); }
void show_letter(char letter) { fprintf(stderr, "%c", letter); }
void show_word(char *word) { fprintf(stderr, "%s", word); }
void show_moves(int *moves) {
  for (int at = 0; at < 8; at++) fprintf(stderr, "%s%d", at ? ", " : "[", moves[at + @BASE]);
  fprintf(stderr, "]");
}
#define SHOW(name) fprintf(stderr, ";" #name "="), _Generic(name, struct unset: show_unset, \
  _Bool: show_truth, char: show_letter, char *: show_word, int *: show_moves, \
  default: show_number)(name)
long long held;
void begin_note(int line, const char *event, long long value) {
  int sum = 0;
  @SUM
  fprintf(stderr, "%d|%s|%lld|%d|", line, event, held = value, sum);
}
long long end_note(void) { fprintf(stderr, "\n"); return held; }
"""
JAVA_NOTE = """
static Object @UNSET;
static <T> T note(int line, String event, T value, Object... variables) {
  int sum = 0;
  @SUM
  Object shown = value instanceof Boolean ? ((Boolean) value ? 1 : 0) : value;
  StringBuilder note = new StringBuilder(line + "|" + event + "|" + shown + "|" + sum + "|");
  for (Object part : variables)
    note.append(part instanceof Object[] ? java.util.Arrays.toString((Object[]) part) : part);
  System.err.println(note);
  return value;
}
"""


def instrumented(source, focus, is_java, checksum="", base=1):
    """`focus` is the routine's lines, and `checksum` a statement that adds the board to `sum`."""
    lines = source.splitlines()
    (first, header), *routine = [(n, re.sub("//.*", "", lines[n - 1]).strip()) for n in focus]
    while "{" not in header:
        header += routine.pop(0)[1]
    name, *arguments = re.findall(rf"(?:{TYPE}|void) (\w+)", header)
    own = re.findall(rf"\b{TYPE} (\w+)", " ".join(text for _number, text in routine))

    def note(number, event="line", value="-1"):
        if is_java:
            shown = "".join(f', ";{each}=", {each}' for each in arguments + own)
            return f'note({number}, "{event}", {value}{shown})'
        shown = "".join(f"SHOW({each}), " for each in arguments + own)
        return f'(begin_note({number}, "{event}", {value}), {shown}end_note())'

    body, after_block = [f"{header} {note(first, 'call')};"], [""]
    for number, text in routine:
        if text.endswith("{"):
            after_block.append(f"{note(number)};" if " : " in text else "")
        if text != "}":
            body.append(_noting(number, text, name, note))
        elif number == focus[-1] and "void" in header:
            body.append(f"{note(number, 'return')}; }}")
        else:
            body.append("}" + after_block.pop())

    unset = ", ".join(f'{each} = "?"' if is_java else each for each in [*own, "unused"])
    notes = (JAVA_NOTE if is_java else C_NOTE).replace("@UNSET", unset)
    notes = notes.replace("@SUM", checksum).replace("@BASE", str(base))
    return "\n".join([*lines[: first - 1], notes, *body, *lines[focus[-1] :]])


def _noting(number, text, name, note):
    if test := re.fullmatch(r"(if \()(.*)(\).*)|(for \(.*?; )(.*?)(;.*)", text):
        before, condition, after = filter(None, test.groups())
        return before + note(number, "line", condition) + after
    if returned := re.fullmatch(r"return (.*);", text):
        return f"return {note(number, 'return', returned[1])};"
    if text == "return;":
        return f"{{ {note(number, 'return')}; return; }}"
    if text == "continue;":
        return f"{{ {note(number)}; continue; }}"
    if re.search(rf"\b{name}\(", text):
        return f"{note(number)}; {text}"
    if re.fullmatch(r"int \w+\[\d\];", text):  # It runs nothing, and leaves the array unset.
        return text.replace(";", " = {-99, -99};")
    return f"{text} {note(number)};"
