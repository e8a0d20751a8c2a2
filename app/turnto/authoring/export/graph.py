"""A book as a Graphviz graph, for its author: it shows the answers to puzzles too."""

import textwrap
from collections.abc import Iterator

from turnto.authoring.export.prose import fit_for_xml
from turnto.authoring.export.words.choices import choice_terms
from turnto.authoring.export.words.fights import foe_line
from turnto.book.model import Choice, Section
from turnto.rules import Context
from turnto.view.story import opening_words

_ENDING_COLOURS = {"victory": "#b9e4b4", "death": "#f2b3ab", "failure": "#d9d4cc"}
_FIGHT_COLOUR = "#ffd98e"
_WIDTH, _MOST_LINES = 30, 8
_KEY = "Green: victory. Red: death. Grey: failure. Amber: a fight. Dashed: on terms. Dotted: a puzzle’s answer."


def as_graph(context: Context) -> bytes:
    book = context.book
    lines = [
        f"graph [label={_label(book.title, _KEY, width=120)}, labelloc=t, fontname=Helvetica]",
        'node [shape=box, style="rounded,filled", fillcolor=white, fontname=Helvetica, fontsize=11]',
        "edge [fontname=Helvetica, fontsize=9]",
    ]
    for number, section in sorted(book.sections.items()):
        lines.append(f"{number} [{', '.join(_node(context, number, section))}]")
        for choice in section.choices:
            marks = ", ".join(_edge(context, section, choice))
            lines.append(f"{number} -> {choice.to}{f' [{marks}]' if marks else ''}")
    missing = {to for section in book.sections.values() for to in section.links} - book.sections.keys()
    lines += [f"{to} [label={_label(str(to), 'missing')}, color=red, style=dashed]" for to in sorted(missing)]
    return "".join(["digraph book {\n", *(f"  {line};\n" for line in lines), "}\n"]).encode()


def _node(context: Context, number: int, section: Section) -> Iterator[str]:
    is_start = number == context.book.start
    may_end = dict.fromkeys(step.end for step in section.steps() if step.end)
    endings = [section.ending.upper()] if section.ending else [f"may end in {ending}" for ending in may_end]
    foes = [f"Fight: {foe_line(context, foe)}" for foe in section.foes]
    opening = opening_words(section, section.passages, length=2 * _WIDTH - 10)
    yield f"label={_label(f'{number} (start)' if is_start else str(number), opening, *foes, *endings)}"
    if section.ending:
        yield f'shape=doubleoctagon, style=filled, fillcolor="{_ENDING_COLOURS[section.ending]}"'
    elif foes:
        yield f'style=filled, fillcolor="{_FIGHT_COLOUR}"'
    if may_end and not section.ending:
        yield "peripheries=2"
    if is_start:
        yield "penwidth=3"


def _edge(context: Context, section: Section, choice: Choice) -> Iterator[str]:
    terms = choice_terms(context, section, choice.model_copy(update={"text": "", "way": ()}))
    if choice.answer:
        yield f"label={_label('The answer.', terms)}, style=dotted"
    elif terms:
        yield f"label={_label(terms)}"
        if choice.if_ or choice.pay or choice.after != ("won",):
            yield "style=dashed"


def _label(*parts: str, width: int = _WIDTH) -> str:
    """A quoted string in which Graphviz finds no escape or entity but our own line breaks."""
    lines = [line for part in parts for line in textwrap.wrap(fit_for_xml(part), width, max_lines=_MOST_LINES)]
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return '"{}"'.format("\\n".join(escaped))
