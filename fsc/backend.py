"""Choose, once at import, between the compiled modules and their source."""

import hashlib
import json
import os
import sys
import warnings
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from pathlib import Path

_PACKAGE = Path(__file__).parent
_COMPILED = (_PACKAGE / "compiled.txt").read_text().split()


def _reason_to_interpret() -> str:
    if os.environ.get("FSC_BACKEND") == "interpreted":
        return "FSC_BACKEND asks for it"
    record = _PACKAGE / "compiled_from.json"
    if not record.exists():
        return "it was installed without a C compiler"
    for name, digest in json.loads(record.read_bytes()).items():
        source = _PACKAGE / name
        if not source.exists() or hashlib.sha256(source.read_bytes()).hexdigest() != digest:
            reason = f"{name} has changed since it was compiled"
            warnings.warn(f"fsc runs interpreted: {reason}; reinstall to compile", stacklevel=1)
            return reason
    return ""


def _select() -> str:
    reason = _reason_to_interpret()
    if reason:
        # A binary shadows its source file, unless the package's finder knows only source.
        for folder in {str((_PACKAGE / name).parent) for name in _COMPILED}:
            finder = FileFinder(folder, (SourceFileLoader, SOURCE_SUFFIXES))
            sys.path_importer_cache[folder] = finder
    return reason


WHY_INTERPRETED = _select()


def name() -> str:
    """`compiled` or `interpreted`, read from the module that was really loaded."""
    from .geometry import algebra

    return "interpreted" if algebra.__file__.endswith(".py") else "compiled"
