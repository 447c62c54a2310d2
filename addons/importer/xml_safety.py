"""Keep XML entities from being expanded or fetched."""

import contextlib
from xml.parsers import expat

from wordlists import ListError


class _PrologEndedError(Exception):
    pass


def refuse_entities(document: str | bytes) -> None:
    """Entities can be declared only before the first element, so the parser stops there."""

    def refuse(*_: object) -> None:
        raise ListError("it declares XML entities, which are never expanded. Export it as CSV")

    def stop(*_: object) -> None:
        raise _PrologEndedError

    parser = expat.ParserCreate()
    parser.EntityDeclHandler, parser.StartElementHandler = refuse, stop
    with contextlib.suppress(
        _PrologEndedError, expat.ExpatError
    ):  # The real parser reports damage.
        parser.Parse(document, True)
