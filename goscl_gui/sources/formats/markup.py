"""Parsing XML as a stream, with entities and outside resources refused."""

from collections.abc import Callable, Iterable
from typing import Any

from goscl_gui.errors import InputError, LimitError

MAX_DEPTH = 200


def parse_xml(
    chunks: Iterable[str] | Iterable[bytes],
    start: Callable[[str, dict[str, str]], object],
    end: Callable[[str], object],
    text: Callable[[str], object],
) -> None:
    """Call `start` and `end` for each element, with its name less any namespace, and `text` for what it holds."""
    from xml.parsers.expat import ErrorString, ExpatError

    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    depth = 0

    def enter(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > MAX_DEPTH:
            raise LimitError(f"the XML is nested over {MAX_DEPTH} deep, which no table needs. Check the file.")
        try:
            start(name.rpartition("}")[2], attributes)
        except InputError as error:
            raise InputError(f"line {parser.CurrentLineNumber}: {error}") from None

    def leave(name: str) -> None:
        nonlocal depth
        depth -= 1
        end(name.rpartition("}")[2])

    # The hardened expat parser is used directly, since building elements would take most of the time.
    parser: Any = DefusedXMLParser(forbid_dtd=True).parser
    parser.ordered_attributes = False
    parser.DefaultHandlerExpand = None
    parser.StartElementHandler = enter
    parser.EndElementHandler = leave
    parser.CharacterDataHandler = text
    try:
        for chunk in chunks:
            parser.Parse(chunk, False)
        parser.Parse(b"", True)
    except ExpatError as error:
        raise InputError(
            f"line {error.lineno}: the XML is not well-formed ({ErrorString(error.code)}). Save the file again."
        ) from None
    except DefusedXmlException:
        raise InputError("the XML declares a document type, which is unsafe to follow. Remove its DOCTYPE.") from None
