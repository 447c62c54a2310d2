"""Say how to install a library that is missing."""

import contextlib
import sys
from collections.abc import Iterator


@contextlib.contextmanager
def needed() -> Iterator[None]:
    """Every import of a library stands in this block."""
    try:
        yield
    except ImportError as problem:
        name = str(problem.name).partition(".")[0]
        sys.exit(f"This needs {name}. In the project's folder, run: python -m pip install .")
