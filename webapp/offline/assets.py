"""The player's own styles, fonts and scripts, in a form that can stand inside one file."""

import re
from base64 import b64encode
from collections.abc import Set
from functools import cache
from pathlib import Path

from webapp.pages.folders import STATIC, STYLESHEETS

STYLES, SCRIPTS, VENDOR = STATIC / "css", STATIC / "js", STATIC / "vendor"
MEDIA_TYPES = {".woff2": "font/woff2", ".svg": "image/svg+xml"}
LICENCES = {
    "Source Serif 4": "fonts/source-serif-4-LICENSE.txt",
    "Source Sans 3": "fonts/source-sans-3-LICENSE.txt",
    "JetBrains Mono": "fonts/jetbrains-mono-LICENSE.txt",
    "htmx": "htmx/LICENSE",
}
FONT_FACE = re.compile(r"@font-face \{[^}]*\}")
CODE_POINTS = re.compile(r"U\+(\w+)(?:-(\w+))?")
IMPORT = re.compile(r'^import (?:(\{.*\}) from )?"[./]+([\w-]+)\.js";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async )?\w+ (\w+))", re.MULTILINE)


def styles(characters: Set[str]) -> str:
    """A font file is left out unless it has one of these characters."""

    def if_needed(face: re.Match[str]) -> str:
        ranges = [
            (int(low, 16), int(high or low, 16)) for low, high in CODE_POINTS.findall(face[0])
        ]
        is_needed = any(low <= ord(each) <= high for each in characters for low, high in ranges)
        return face[0] if is_needed else ""

    sheets = "".join(_text(STYLES / f"{name}.css") for name in (*STYLESHEETS, "offline"))
    return re.sub(r'url\("(.*?)"\)', _embedded, FONT_FACE.sub(if_needed, sheets))


def _embedded(url: re.Match[str]) -> str:
    file = STYLES / url[1]
    return f'url("data:{MEDIA_TYPES[file.suffix]};base64,{b64encode(file.read_bytes()).decode()}")'


def scripts() -> list[str]:
    """A module cannot be imported from inside a page, so each becomes a function in one script."""
    modules: dict[str, str] = {}
    _gather("playing", modules)
    ours = "\n".join(['"use strict";', "const modules = {};", *modules.values()])
    return [_text(VENDOR / "htmx" / "htmx.min.js"), ours]


def _gather(name: str, modules: dict[str, str]) -> None:
    """After all that it imports. A module in offline/ stands in for the one of the same name."""
    stand_in = SCRIPTS / "offline" / f"{name}.js"
    source = _text(stand_in if stand_in.exists() else SCRIPTS / f"{name}.js")
    for _names, imported in IMPORT.findall(source):
        if imported not in modules:
            _gather(imported, modules)
    exported = ", ".join(each for _declaration, each in EXPORT.findall(source))
    body = IMPORT.sub(lambda it: f'const {it[1]} = modules["{it[2]}"];' if it[1] else "", source)
    body = EXPORT.sub(r"\1", body)
    modules[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();'


def licences() -> dict[str, str]:
    return {name: _text(VENDOR / file) for name, file in LICENCES.items()}


def icon() -> str:
    return b64encode((STATIC / "favicon.svg").read_bytes()).decode()


@cache
def _text(file: Path) -> str:
    return file.read_text("utf-8")
