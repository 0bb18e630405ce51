"""Turtle, N-Triples and RDF/XML."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final
from urllib.parse import quote

from ...errors import InputError
from ..extras import needs_extra
from ..text import File, read_text

# `.owl` is used for every syntax. Turtle may start with `<` too, but then with an IRI.
_XML: Final = re.compile(r"\s*<(?:\?xml|!|[\w:]+\s)")
_XML_DECLARATION: Final = re.compile(r"\A\s*<\?xml[^>]*\?>")
_OTHER_OWL: Final = re.compile(r"^\s*(?:Prefix|Ontology)(?:\s*\(|:\s)", re.MULTILINE)
_CONVERT: Final = "save it as RDF/XML or Turtle"


def quads(file: File, prefixes: set[tuple[str, str]]) -> Iterator[Any]:
    """The file's statements, as pyoxigraph gives them. Its prefixes are added to `prefixes`."""
    text = read_text(file)
    with needs_extra("rdf", file):
        from pyoxigraph import RdfFormat, parse
    if not text.strip() and Path(file).suffix.lower() in (".owl", ".rdf"):
        raise InputError.at(file, None, "the file is empty")
    syntax = RdfFormat.TURTLE  # which includes N-Triples
    if _XML.match(text):
        # The text is decoded already, so the encoding that it declares no longer holds.
        text, syntax = _XML_DECLARATION.sub("", text), RdfFormat.RDF_XML
        _check_xml(file, text)
    # The base leaves out the folder, which would change the names.
    base = "file:///" + quote(Path(file).name, errors="replace")
    parser = parse(text, syntax, base_iri=base, rename_blank_nodes=True)
    try:
        yield from parser
    except SyntaxError as error:
        if _OTHER_OWL.search(text):
            cause = f"this is OWL in functional or Manchester syntax; {_CONVERT}"
            raise InputError.at(file, None, cause) from error
        cause = " ".join(error.msg.split()).removeprefix("Parser error ")
        raise InputError.at(file, error.lineno, f"not valid RDF {cause}") from error
    prefixes.update(parser.prefixes.items())


def _check_xml(file: File, text: str) -> None:
    """The RDF parser would take a file that is cut off, and misread OWL/XML."""
    from xml.parsers import expat

    def check_root(name: str, attributes: dict[str, str]) -> None:
        parser.StartElementHandler = None
        if name.rpartition(":")[2] == "Ontology" and "rdf:about" not in attributes:
            raise InputError.at(file, None, f"this is OWL/XML, not RDF/XML; {_CONVERT}")
        if name.lower() == "html":
            raise InputError.at(file, None, "this is a web page, not RDF")

    parser = expat.ParserCreate()
    parser.StartElementHandler = check_root
    try:
        parser.Parse(text, False)
    except expat.ExpatError as error:
        cause = f"not valid XML: {expat.ErrorString(error.code)}"
        raise InputError.at(file, error.lineno, cause) from error
    try:
        parser.Parse("", True)
    except expat.ExpatError as error:
        raise InputError.at(file, error.lineno, "the XML ends too soon: it is cut off") from error
