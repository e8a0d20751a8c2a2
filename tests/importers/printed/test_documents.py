"""EPUB, DOCX, RTF and Word's old files."""

import io
import zipfile

import pytest

from turnto.errors import FileError

TALE = {1: [2, 3], 2: [3], 3: []}
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT_WORD = "http://purl.oclc.org/ooxml/wordprocessingml/main"


def packed(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def links(result):
    return {number: list(section.links) for number, section in result.book.sections.items()}


def foes(result, number):
    return [(foe.skill, foe.health) for foe in result.book.sections[number].foes]


def epub(**others):
    pages = {
        "z%20first": """<h1 id="top">The Ferry</h1><h2>1</h2><p>A river.</p>
            <p><a href="a.xhtml#section-3">Swim</a></p><p><a href='../Text/B.xhtml'>Wait</a></p>""",
        "a": """<div id="section-3"><p><b>2</b></p></div><p>It is cold.<a epub:type="noteref" href="b.xhtml">1</a>
            <a href="b.xhtml#filepos88">Climb out</a>, or see <a href="z%20first.xhtml#top">the cover</a>.</p>""",
        "b": """<a id="filepos88"/><h2>3</h2><p>You are across. <a role="doc-backlink" href="a.xhtml">Back</a></p>""",
        "nav": "<ol><li>Turn to 9</li></ol>",
    }
    items = "".join(
        f'<item id="{name}" href="Text/{name}.xhtml" media-type="application/xhtml+xml" properties="{name}"/>'
        for name in sorted(pages)
    )
    spine = "".join(f'<itemref idref="{name}" linear="no"/>' for name in pages)
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container xmlns="urn:c"><rootfile full-path="OPS/book.opf"/></container>',
        "OPS/book.opf": f'<package xmlns="urn:p"><manifest>{items}</manifest><spine>{spine}</spine></package>',
        **{
            f"OPS/Text/{name.replace('%20', ' ')}.xhtml": f"<html><body>{body}</body></html>"
            for name, body in pages.items()
        },
    }
    return packed({name: text for name, text in (files | others).items() if text is not None})


def encrypting(name):
    return {"META-INF/encryption.xml": f'<encryption xmlns="urn:e"><CipherReference URI="{name}"/></encryption>'}


def test_an_epub_is_read_in_spine_order_and_its_links_lead_where_their_anchors_are(imported):
    result = imported(epub(**encrypting("OPS/font.otf")), "tale.epub")
    assert (result.book.title, links(result)) == ("The Ferry", TALE)
    assert "cold. Climb" in result.book.sections[2].text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (encrypting("OPS/Text/a.xhtml"), "locked with DRM"),
        ({"rights.xml": "<kdrm/>", "OPS/Text/a.xhtml": b"\x8f\x03\x9d"}, "locked with DRM"),
        ({"OPS/Text/a.xhtml": None}, "OPS/Text/a.xhtml is missing"),
        ({"META-INF/container.xml": None}, "container.xml is missing"),
        ({"OPS/book.opf": "<package>"}, "book.opf is not valid XML at line 1"),
        ({"OPS/book.opf": '<!DOCTYPE p [<!ENTITY a "b">]><p>&a;</p>'}, "declares entities"),
    ],
)
def test_an_epub_that_cannot_be_read_says_why(imported, change, cause):
    with pytest.raises(FileError, match=cause):
        imported(epub(**change), "tale.epub")


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def paragraph(content="", properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if '<' in content else run(content)}</w:p>"


def listed(list_id):
    return f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{list_id}"/></w:numPr>'


def docx(*body, space=WORD):
    level = '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'
    forms = [("decimal", "%1."), ("lowerLetter", "%1)"), ("bullet", "o")]
    numbering = "".join(
        f'<w:abstractNum w:abstractNumId="{key}">{level.format(*form)}</w:abstractNum>'
        f'<w:num w:numId="{key}"><w:abstractNumId w:val="{key}"/></w:num>'
        for key, form in enumerate(forms, 1)
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    numbering += f'<w:num w:numId="4"><w:abstractNumId w:val="1"/>{restart}</w:num>'
    styles = (
        f'<w:style w:type="paragraph" w:styleId="Base"><w:pPr>{listed(1)}</w:pPr></w:style>'
        '<w:style w:type="paragraph" w:styleId="Entry"><w:basedOn w:val="Base"/></w:style>'
    )
    parts = {"document": f"<w:body>{''.join(body)}</w:body>", "numbering": numbering, "styles": styles}
    return packed({f"word/{name}.xml": f'<w:{name} xmlns:w="{space}">{xml}</w:{name}>' for name, xml in parts.items()})


STORY = ["A river. To swim, turn to 2. To wait, turn to 3.", "It is cold. Turn to 3.", "You are across."]


@pytest.mark.parametrize("space", [WORD, STRICT_WORD])
@pytest.mark.parametrize("numbered", [listed(1), '<w:pStyle w:val="Entry"/>'])
def test_words_automatic_numbers_head_the_sections(imported, numbered, space):
    asides = [paragraph("A stone.", listed(2)), paragraph("A reed.", listed(3))]
    body = [part for text in STORY for part in (paragraph("", numbered), *asides, paragraph(text))]
    result = imported(docx(*body, space=space), "tale.docx")
    assert links(result) == TALE
    assert result.book.sections[2].text.startswith("b) A stone.\n\nA reed.")


def test_a_list_that_restarts_after_the_rules_steps_numbers_the_sections_from_one(imported):
    steps = [paragraph(text, listed(1)) for text in ("Take a pencil.", "Take two dice.")]
    assert links(imported(docx(*steps, *(paragraph(text, listed(4)) for text in STORY)), "tale.docx")) == TALE


def test_tracked_changes_are_read_as_accepted_and_fields_keep_their_words(imported):
    deleted = "<w:del><w:r><w:delText>Turn to 1.</w:delText></w:r></w:del>"
    hidden = "<w:r><w:rPr><w:vanish/></w:rPr><w:t>Turn to 1.</w:t></w:r>"
    field = f'<w:fldSimple w:instr="REF _Ref7 \\r">{run("3")}</w:fldSimple>'
    body = [
        paragraph(
            run("A river. To swim, turn to 2. ") + f'<w:hyperlink w:anchor="_Ref7">{run("Wait")}</w:hyperlink>',
            listed(1),
        ),
        paragraph(deleted, f"{listed(1)}<w:rPr><w:del/></w:rPr>"),
        paragraph(run("It is cold. ") + deleted + hidden + f"<w:ins>{run('Turn to ')}{field}</w:ins>", listed(1)),
        paragraph(f'<w:bookmarkStart w:name="_Ref7"/>{run(STORY[2])}', listed(1)),
    ]
    assert links(imported(docx(*body), "tale.docx")) == TALE


def test_a_table_of_foes_in_a_docx(imported):
    rows = [("", "SKILL", "STAMINA"), ("First EEL", "6", "5"), ("Second EEL", "7", "4")]
    table = "".join(f"<w:tr>{''.join(f'<w:tc>{paragraph(cell)}</w:tc>' for cell in row)}</w:tr>" for row in rows)
    body = [
        *map(paragraph, ("1", STORY[0], "2")),
        f"<w:tbl>{table}</w:tbl>",
        *map(paragraph, (STORY[1], "3", STORY[2])),
    ]
    assert foes(imported(docx(*body), "tale.docx"), 2) == [(6, 5), (7, 4)]


RTF = rb"""{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Times;}}
{\pntext 1.\tab}A caf\'e9 \u-10179?\u-8704? <b>. To swim, turn to 2.
 {\field{\*\fldinst{HYPERLINK \\l "far"}}{\fldrslt{\ul Wait}}}\par
{\listtext 2.\tab}It is cold. {\deleted Turn to 1.}{\pict 00ff}\par
\trowd\cell SKILL\cell STAMINA\cell\row First EEL\cell 6\cell 5\cell\row Second EEL\cell 7\cell 4\cell\row
Turn to {\field{\*\fldinst{HYPERLINK "#section-1"}}{\fldrslt 3}}.\par
{\listtext 3.\tab}{\*\bkmkstart far}You are across.\par}"""


@pytest.mark.parametrize("name", ["tale.rtf", "tale.doc"])
def test_rtf_keeps_its_numbers_links_tables_and_letters(imported, name):
    result = imported(RTF, name)
    assert (links(result), foes(result, 2)) == (TALE, [(6, 5), (7, 4)])
    assert result.book.sections[1].text.startswith("A café 😀 <b>.")


def test_a_doc_that_is_html_is_read(imported):
    page = "".join(f"<p>{number}<p>{text}" for number, text in enumerate(STORY, 1))
    assert links(imported(page, "tale.doc")) == TALE


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("tale.doc", b"\xd0\xcf\x11\xe0" + bytes(600), "save it as DOCX"),
        ("tale.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "locked with a password"),
        ("tale.odt", packed({"content.xml": "<a/>"}), "Save it as DOCX"),
        ("tale.docx", docx(paragraph("1"))[:-30], "damaged or cut short"),
        ("tale.docx", packed({"word/document.xml": "<a/>"}), "not as Word writes it"),
        ("tale.docx", docx("<w:ins>" * 2000 + "</w:ins>" * 2000), "not as Word writes it"),
        ("tale.rtf", RTF[:200], "cut short"),
        ("tale.rtf", rb"{\rtf1 \u99999999 }", "damaged"),
    ],
    ids=range(8),
)
def test_a_document_that_cannot_be_read_says_why(imported, name, content, cause):
    with pytest.raises(FileError, match=cause):
        imported(content, name)
