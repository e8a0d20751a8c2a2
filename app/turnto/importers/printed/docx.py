"""Reading a DOCX. mammoth turns it into HTML, once its automatic numbers have been written into its text."""

import io
import posixpath
from itertools import count, groupby
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZipFile

import mammoth

from turnto.importers.printed.anchors import read_linked_html
from turnto.importers.printed.docx_numbering import Numbering, attribute
from turnto.importers.printed.lines import Line
from turnto.importers.printed.packages import Package
from turnto.words import one_line

_STYLE_MAP = "p[style-name='Title'] => h1:fresh\nbr[type='page'] => br\nbr[type='column'] => br"
_PROPERTIES = "docProps/core.xml"
# A `Choice` is a second copy of a text box. The rest lead to parts that are not read.
_UNREAD = {"Choice", "footnoteReference", "endnoteReference", "commentReference", "blip", "imagedata"}
# mammoth's time goes by the number of elements, and most of a document's only say how it looks.
_LOOKS = {"rPr": {"vertAlign", "del"}, "pPr": {"pStyle", "rPr"}}


def read_docx(package: Package, document_name: str) -> tuple[list[Line], str]:
    """The document's lines, and its title."""

    def beside(name: str) -> Element:
        name = posixpath.join(posixpath.dirname(document_name), name)
        return package.xml(name) if name in package else Element("none")

    document, styles = package.xml(document_name), beside("styles.xml")
    _drop_unseen(document)
    _write_numbers(document, Numbering(beside("numbering.xml"), styles))
    _simplify(document)
    _join_runs(document)
    try:
        page = _as_html({"word/document.xml": document, "word/styles.xml": styles})
    except (AttributeError, IndexError, KeyError, RecursionError, TypeError, ValueError):
        # mammoth has no error of its own for XML that is not as Word writes it.
        raise package.damaged(document_name, "is not as Word writes it") from None
    title = package.xml(_PROPERTIES).findtext("{*}title", "") if _PROPERTIES in package else ""
    return read_linked_html(page)[0], one_line(title)


def _as_html(parts: dict[str, Element]) -> str:
    """mammoth gets a new zip, so that it unpacks nothing that has not been through our limits."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, tostring(part, "utf-8"))
    return str(mammoth.convert_to_html(packed, style_map=_STYLE_MAP).value)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _drop_unseen(document: Element) -> None:
    for parent in document.iter():
        parent[:] = [child for child in parent if not _is_unseen(child)]


def _is_unseen(element: Element) -> bool:
    if _name(element) == "r":
        hidden = element.find("{*}rPr/{*}vanish")
        return hidden is not None and attribute(hidden, "val") not in ("0", "false")
    return _name(element) in _UNREAD


def _write_numbers(document: Element, numbering: Numbering) -> None:
    field_numbers = count(1)
    for paragraph in document.findall(".//{*}p"):
        if any(paragraph.find(f"{{*}}pPr/{{*}}rPr/{{*}}{change}") is not None for change in ("del", "moveFrom")):
            continue
        label = numbering.label_of(paragraph)
        fields = [code.text or "" for code in paragraph.iterfind("{*}r/{*}instrText")]
        fields += [attribute(field, "instr") for field in paragraph.iterfind("{*}fldSimple")]
        # Of Word's counting fields, only this one stores no result.
        if any(field.lstrip().startswith("AUTONUM") for field in fields):
            label = f"{next(field_numbers)}."
        if label:
            # A link to the paragraph must arrive before its number.
            paragraph[:0] = [*paragraph.iterfind("{*}bookmarkStart"), _run_of(paragraph, f"{label} ")]
            paragraph[:] = dict.fromkeys(paragraph)


def _simplify(document: Element) -> None:
    for element in document.iter():
        name = _name(element)
        if name in _LOOKS:
            element[:] = [child for child in element if _name(child) in _LOOKS[name]]
        elif name == "fldSimple" or (name == "hyperlink" and not attribute(element, "anchor")):
            # mammoth drops a simple field with its words, and keeps those of a smart tag.
            element.tag = element.tag.replace(name, "smartTag")
        elif name == "hyperlink":
            element.attrib = {key: value for key, value in element.items() if key.endswith("}anchor")}
        elif name in ("r", "p"):
            element.attrib.clear()


def _join_runs(document: Element) -> None:
    """Makes one run of neighbours that hold only words. Some programs write a run for every word and space."""
    for paragraph in document.iterfind(".//{*}p"):
        kept = []
        for plain, group in groupby(paragraph, _is_plain_run):
            runs = list(group)
            if plain:
                words = (text.text or "" for run in runs for text in run if _name(text) == "t")
                runs = [_run_of(paragraph, "".join(words))]
            kept += runs
        paragraph[:] = kept


def _is_plain_run(element: Element) -> bool:
    return _name(element) == "r" and all(_name(child) in ("t", "rPr") and len(child) == 0 for child in element)


def _run_of(paragraph: Element, words: str) -> Element:
    space = paragraph.tag.removesuffix("p")
    run = Element(f"{space}r")
    SubElement(run, f"{space}t").text = words
    return run
