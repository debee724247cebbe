"""The pages use nothing that Safari 16.0, Chrome 110 or Firefox 115 is known to lack.

The versions are those of MDN's compatibility tables. `make browsers` tries the pages themselves.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
COMMENT = re.compile(r"/\*.*?\*/|\{#.*?#\}|(?<!\S)//[^\n]*", re.DOTALL)

# For each kind of file: a pattern, and an example of what it is meant to catch.
STYLES = {
    r"\b(round|mod|rem|abs|sign|pow|sqrt|hypot|sin|cos|tan)\(": "a { top: round(1em, 1px); }",
    r"\b(light-dark|color-mix|oklch|oklab|lch|lab|linear)\(": "a { color: light-dark(red, tan); }",
    r"\(from ": "a { color: rgb(from red r g b / 50%); }",
    r":(has|dir|state)\(|:(popover-open|open|user-valid|user-invalid)\b": "a:has(b) { }",
    r":nth-[\w-]+\([^)]* of ": "a:nth-child(2 of .b) { }",
    r"::(details-content|view-transition|highlight)|\[popover": "::details-content { }",
    r"@media[^{]*([<>=]|scripting)": "@media (width > 56rem) { }",
    r"@(property|scope|starting-style|view-transition)|@container[^{]*style\(": "@scope (a) { }",
    r"&|(^|[{}])\s*[^@{}\s][^{}]*\{[^{}]*\{": "a { top: 0; b { top: 0; } }",
    r"\bsubgrid\b|\b(safe|unsafe) \w|\d(r?lh|cap|rex|rch)\b": "a { height: 2lh; }",
    r"(?<![\w-])(zoom|text-wrap|field-sizing|content-visibility|scrollbar-gutter"
    r"|anchor-name|position-(anchor|area)|transition-behavior|interpolate-size):": "a { zoom: 2; }",
    # These need their -webkit- twin earlier in the same rule.
    r"\{(?:(?!-webkit-mask)[^{}])*(?<![\w-])mask[\w-]*:": "a { mask: none; }",
    r"\{(?:(?!-webkit-user-select)[^{}])*(?<![\w-])user-select:": "a { user-select: none; }",
    r"\{(?:(?!-webkit-backdrop)[^{}])*(?<![\w-])backdrop-filter:": "a { backdrop-filter: none; }",
    r"\{(?:(?!-webkit-hyphens)[^{}])*(?<![\w-])hyphens:": "a { hyphens: auto; }",
}
TEMPLATES = {
    r"\s(popover|popovertarget|commandfor|closedby|shadowrootmode)[\s=>]": "<p popover>",
    r"<search\b|<details[^>]* name=|\"importmap\"": '<details name="menu">',
}
SCRIPTS = {
    r":has\(|:popover-open": 'dialog.matches(":has(a)")',
    r"\(\?<[=!]": "/(?<=a)b/",
    r"\bstatic \{|\bimport\b.* with \{": "class A { static { } }",
    r"\.(groupBy|withResolvers|fromAsync|canParse|isWellFormed|union|intersection|difference"
    r"|(show|hide|toggle)Popover|checkVisibility|requestClose|setHTMLUnsafe)\(": "a.showPopover()",
    r"\b(AbortSignal\.any|Promise\.try|URL\.parse|Response\.json|Iterator\.from)\(": "URL.parse(a)",
    r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|forEach|toArray)\(": "a.keys().map(",
    r"\b(requestIdleCallback|scrollend|Intl\.Segmenter)\b|[pP]arams\.size\b": "params.size",
}
# htmx looks before it uses these; our own script has no need of them.
OWN_SCRIPTS = {
    r"\b(startViewTransition|moveBefore|parseHTMLUnsafe|adoptedStyleSheets)\b": "a.moveBefore(b)",
    r"\bnavigation\.|\.requestFullscreen\(": "root.requestFullscreen()",
}
MISSING = {
    "static/css/**/*.css": STYLES,
    "templates/**/*.html": TEMPLATES,
    "static/js/**/*.js": SCRIPTS | OWN_SCRIPTS,
    "static/vendor/**/*.js": SCRIPTS,
}


@pytest.mark.parametrize("files", MISSING)
def test_no_missing_feature_is_used(files):
    texts = {path: COMMENT.sub("", path.read_text("utf-8")) for path in ROOT.glob(files)}
    assert texts
    uses = [
        f"{path.relative_to(ROOT)}: {match[0][-60:]}"
        for path, text in texts.items()
        for pattern in MISSING[files]
        for match in re.finditer(pattern, text)
    ]
    assert not uses, "\n".join(uses)


def test_each_pattern_catches_its_example():
    for pattern, example in (STYLES | TEMPLATES | SCRIPTS | OWN_SCRIPTS).items():
        assert re.search(pattern, example), pattern
