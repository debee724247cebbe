"""A short name for the contents of folders, so that a cache never outlives its code."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def fingerprint(*folders: Path) -> str:
    digest = hashlib.sha256()
    for folder in folders:
        for file in sorted(folder.rglob("*.*")):
            if "__pycache__" not in file.parts:
                digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
