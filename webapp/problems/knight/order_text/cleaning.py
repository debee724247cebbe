"""Taking away what does not bear on the order: typography, comments and type suffixes."""

import re
import unicodedata

_SIGNS = str.maketrans(
    dict.fromkeys("−‐‑‒–—―˗", "-")
    | dict.fromkeys("‘’“”„«»", '"')
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad", "")
)

_COMMENTS = r"""
    /\* .*? (?: \*/ | \Z )
  | \(\* (?: (?! \(\* ) . )*? \*\)
  | ``` (?: [a-z+\#]*+ $ )? | `        # the fences of Markdown
  | \"\"\" .*? \"\"\"
  | ^ \# (?= [\t,;] )    # a spreadsheet's heading: the rest of its line stays
  | (?: // | \# | % | (?<!\S) -- (?= [ ] ) ) [^\n]*
"""
_FLAGS = re.VERBOSE | re.DOTALL | re.MULTILINE
_PASCAL = re.compile(r"\]\s*+of\b|\]\s*+:=|\bbegin\b(?!\()", re.IGNORECASE)
_PASCAL_COMMENT = re.compile(_COMMENTS + r"| \{ [^{}]*+ \}", _FLAGS)
# In other languages braces hold data, unless they hold mere words or a lone number.
_OTHER_COMMENT = re.compile(_COMMENTS + r"| \{ \s*+ (?: [^\W\d] [\w\s]*+ | \d++ \s*+ ) \}", _FLAGS)

_NUMBER_SUFFIX = re.compile(r"(?<=\d)(?:\.0+f?|_?i(?:8|16|32|64|size)|[Lf])\b")
_INDEX_RANGE = re.compile(r"\b\d++ *+\.\.[=<]? *+\w++")
_LINE_NUMBER = re.compile(r"^( *+\d)[):](?= ++[-+\d])", re.MULTILINE)
_KOTLIN_PAIR = re.compile(r"((?:[+-] *+)?\b\d++) ++to ++([+-]? *+\d++)")

NUMBER = r"(?:[+-] *+)?(?<![\w.])[0-9]{1,9}+(?!\w|\.\d)"
NAME = r"\b[^\W\d]\w*+"


def plain_text(text: str) -> str:
    """Give every digit, dash, space and line end its ordinary form."""
    return "\n".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).splitlines())


def without_comments(text: str) -> str:
    """For text that is no program. Every line keeps its number."""
    comment = _PASCAL_COMMENT if _PASCAL.search(text) else _OTHER_COMMENT
    return comment.sub(lambda found: " " + "\n" * found[0].count("\n"), text)


def plain_numbers(code: str) -> str:
    code = _INDEX_RANGE.sub("", _NUMBER_SUFFIX.sub("", code))
    return _KOTLIN_PAIR.sub(r"(\1, \2)", _LINE_NUMBER.sub(r"\1", code))


def numbers_in(text: str) -> list[int]:
    return [int(number.replace(" ", "")) for number in re.findall(NUMBER, text)]
