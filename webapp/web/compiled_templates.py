"""Compiled templates are kept beside Python's own compiled files. A failure costs only time."""

from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from webapp.fingerprint import fingerprint_of_folders

HERE = Path(__file__).parent


class CompiledTemplates(jinja2.FileSystemBytecodeCache):
    def __init__(self) -> None:
        # Jinja notices a change to a template, but not to itself or to how this folder sets it up.
        pattern = f"%s-{jinja2.__version__}-{fingerprint_of_folders(HERE)}.template"
        super().__init__(str(HERE / "__pycache__"), pattern)

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # A damaged file can raise anything.
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)
