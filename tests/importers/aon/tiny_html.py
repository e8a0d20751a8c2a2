"""A tiny invented book in the markup of Project Aon's HTML editions."""

from zipfile import ZipFile

RIGHTS = "<!-- Text © 1999 Nobody. Published by Project Aon. -->"
FRAMED = (
    '<div class="illustration"><div align="center"><table><tr><td><img src="brdrl.png" alt="" /></td>'
    '<td><a href="ill1.htm"><img src="ill1.png" alt="illustration" /></a></td></tr></table></div></div>'
)
PLAIN = '<div align="center"><img src="ill1.png" /><br /><strong>Illustration I</strong>&#8212;An eel.<br /></div>'
CHAPTERS = {
    "tssf": (2, "The Story So Far", "<p>It has rained for a week.</p>"),
    "gamerulz": (2, "The Game Rules", "<p>Keep dry.</p>"),
    "equipmnt": (3, "Equipment", "<ul><li>A net</li><li>A pole</li></ul>"),
    "errata": (2, "Errata", "<p>Nothing was mended.</p>"),
}
NOTE = "Eels count as fish."


def sections(link, picture):
    return {
        1: (
            '<p>The eel\'s <i>splash</i> is near.<sup><a href="#sect1-1-foot">7</a></sup></p>'
            f'{picture}<p class="choice">To wade in, <a href="{link(2)}">turn to 2</a>.</p>'
            f'<p class="choice">If you saw <a href="{link(2)}">Section 2</a>, <a href="{link(3)}">turn to 3</a>.</p>'
            f'<p class="choice">To dive, <a href="{link(4)}">turn to 4</a>.</p>'
        ),
        2: (
            '<p class="combat">Eel: Old One: <span class="smallcaps">COMBAT&nbsp;SKILL</span>&nbsp;9 &nbsp;&nbsp;'
            "<small>ENDURANCE</small> (<small>TARGET</small> points)&nbsp;17</p>"
            f'<p class="choice">If you win, <a href="{link(4)}">turn to 4</a>.</p>'
        ),
        3: '<blockquote class="poetry">Down<br />and down</blockquote><p class="deadend">You sink.</p>',
        4: "<p>Home.</p>",
    }


def many_pages(title="The Eel Marsh", suffix=".htm"):
    def page(name, body, kind="frontmatter", notes=""):
        return (
            f'<html lang="en-UK"><head><title>{title}: {name}</title></head>{RIGHTS}<body>'
            '<div id="title"><img src="title.png" /></div>'
            f'<div id="body"><div class="{kind}"><div class="maintext">{body}</div>'
            f'<div class="navigation"><a href="toc{suffix}">Contents</a></div></div>{notes}'
            '<p class="copyright">Text by Nobody.</p></div></body></html>'
        )

    notes = {1: f'<div id="footnotes"><p>[<a href="#sect1-1" name="sect1-1-foot">7</a>] {NOTE}</p></div>'}
    contents = "".join(f'<li><a href="{id_}{suffix}">{name}</a></li>' for id_, (_, name, _) in CHAPTERS.items())
    pages = {
        "title": page(title, "<p>A wet adventure.</p><p>About nobody.</p>"),
        "toc": page("Contents", f"<h2>Contents</h2><ul>{contents}</ul>"),
        "ill1": page("Illustration I", f'<h3>Illustration I</h3>{FRAMED}<p class="caption">An eel.</p>'),
    }
    pages |= {id_: page(name, f"<h{level}>{name}</h{level}>{body}") for id_, (level, name, body) in CHAPTERS.items()}
    for number, body in sections(lambda to: f"sect{to}{suffix}", FRAMED).items():
        pages[f"sect{number}"] = page(number, f"<h3>{number}</h3>{body}", "numbered", notes.get(number, ""))
    return {f"{id_}{suffix}": text.encode() for id_, text in pages.items()} | {"ill1.png": b"eel"}


def one_page(title="The Eel Marsh"):
    def part(level, id_, name, body):
        return f'<h{level}><a name="{id_}">{name}</a></h{level}>{body}'

    front = "".join(part(level, id_, name, body) for id_, (level, name, body) in CHAPTERS.items())
    numbered = "".join(part(3, f"sect{n}", n, body) for n, body in sections("#sect{}".format, PLAIN).items())
    note = f'<p>[<a name="sect1-1-foot" href="#sect1-1">7</a>] (<a href="#sect1">Section 1</a>) {NOTE}</p>'
    notes = part(2, "footnotz", "Footnotes", f'<div class="footnote">{note}</div>')
    page = (
        f'<html><head><title>{title}</title></head><body>{RIGHTS}<div class="frontmatter">{front}</div>'
        f'<div class="numbered">{numbered}</div><div class="backmatter">{notes}</div></body></html>'
    )
    return {"title.htm": page.encode(), "ill1.png": b"eel"}


def in_folder(folder, files):
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


def in_zip(path, files, folder="en/xhtml/lw/eel/"):
    with ZipFile(path, "a") as archive:
        for name, content in files.items():
            archive.writestr(folder + name, content)
    return path
