"""Tiny books in the layout of Project Aon's XML."""

PROLOGUE = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE gamebook SYSTEM "gamebook.dtd" [
 <!ENTITY % general.links SYSTEM "genlink.mod">
 %general.links;
]>
"""


def section(number, data, notes=""):
    return (
        f'<section class="numbered" id="sect{number}"><meta><title>{number}</title></meta>'
        f"{notes}<data>{data}</data></section>\n"
    )


def choice(to, words="Go on to"):
    return f'<choice idref="sect{to}">{words} <link-text>{to}</link-text>.</choice>'


def combat(name="Eel", skill=9, health=7, second="endurance"):
    return (
        f'<combat><enemy>{name}</enemy><enemy-attribute class="combatskill">{skill}</enemy-attribute>'
        f'<enemy-attribute class="{second}">{health}</enemy-attribute></combat>'
    )


def picture(source="ill1.png", artist="Gary Chalk", inside=""):
    return (
        f'<illustration class="float"><meta><creator>{artist}</creator><description>A weir.</description></meta>'
        f'<instance class="html" src="{source}"/><instance class="pdf" src="ill1.pdf"/>{inside}</illustration>'
    )


def gamebook(first="<p>Mist.</p>", title="The Eel Marsh", front="", notes="", prologue=PROLOGUE):
    """Three sections, of which the first has `first` and then a choice."""
    sections = section(1, first + choice(2), notes) + section(2, choice(3)) + section(3, "<p>Home.</p>")
    return (
        f'{prologue}<gamebook version="0.12"><meta><title>{title}</title></meta>\n<section id="title"><data>{front}'
        f'<section class="numbered" id="numbered"><data>{sections}</data></section></data></section></gamebook>'
    ).encode("latin-1")
