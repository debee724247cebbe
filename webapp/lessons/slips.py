"""Why a file is not TOML, in a teacher's words. The parser says where, and that line shows why."""

import re

from webapp.language import _

WHERE = re.compile(r"\(at line (\d+), column (\d+)\)$")
CURLY_QUOTE_AT_AN_END = re.compile(r"""^[^"']*[=\[]\s*[“”„‘’«]|[“”’»][\s,\]]*$""")
UNQUOTED_TEXT = re.compile(r"""^[\w.\s]+=\s*(?:[^\W\d]|/)""")


def explain_slip(source: str, parsers_words: str) -> str:
    lines = source.split("\n")
    where = WHERE.search(parsers_words)  # Otherwise it is at the end of the file.
    number, column = (int(where[1]), int(where[2])) if where else (len(lines), len(lines[-1]))
    line = lines[number - 1]
    if cause := _cause(line, line[column - 1 : column], parsers_words):
        return _("Line {number}: {cause}", number=number, cause=cause)
    return _("The file is not valid TOML: {cause}", cause=parsers_words)


def _cause(line: str, character: str, parsers_words: str) -> str | None:
    if parsers_words.startswith("Cannot overwrite"):
        return _("A key is given a second time. Is a [[stop]] line missing above it?")
    if line.lstrip().startswith(("```", "~~~")):
        return _("This line only marks an example in Markdown. Delete it.")
    if not character.isprintable() and not character.isascii():
        return _("There is a no-break or invisible space here. Type an ordinary space instead.")
    if parsers_words.startswith("Unescaped '\\'"):
        return _("A text with a backslash goes between '''three quotes'''.")
    if CURLY_QUOTE_AT_AN_END.search(line):
        return _('A text begins and ends with "straight quotes", not curly ones.')
    if parsers_words.startswith("Invalid value") and UNQUOTED_TEXT.match(line):
        return _('A text or a link goes between "straight quotes".')
    if parsers_words.startswith(("Illegal character '\\n'", "Unterminated string")):
        return _("A closing quote is missing. Several lines go between '''three quotes'''.")
    if parsers_words.startswith("Expected newline") and line.count('"') > 2:
        return _("A text with quotes in it goes between '''three quotes'''.")
    return None
