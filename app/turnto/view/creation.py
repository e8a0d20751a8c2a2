"""The view of a hero in the making."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turnto.rules import Action, Context, Offered, Verb
from turnto.rules.picks import optional_kit, outfit, picks_left
from turnto.session import Session
from turnto.view import story
from turnto.view.chart import would_close
from turnto.view.models import Row, View
from turnto.view.pack import effects
from turnto.words import listed


class Picks(NamedTuple):
    """One part of a hero that is picked from a list."""

    title: str
    left: int
    rows: tuple[Row, ...]


class CreationView(View):
    """The page and the rows of hero creation. The hero's figures are in the game's own view."""

    rolled: bool
    notice: str
    intro: str | None
    """The story so far. With things to pick there is no room for it, and it comes as the book begins."""
    blurb: str
    lists_disciplines: bool
    """The disciplines are entered by hand, so no row shows them."""
    first_rows: tuple[Row, ...]
    parts: tuple[Picks, ...]
    last_rows: tuple[Row, ...]


def creation_view(session: Session) -> CreationView:
    context, offers = session.context, session.actions()
    rolled = bool(session.game.creation and session.game.creation.rolled)
    can_sort = any(one.place == "loot" or one.action.verb is Verb.STORE for one in offers)
    sorting = Row("Sort your kit: take, drop, or leave in safekeeping", opens="inventory")
    # Below the long lists of picks, a veteran would begin without ever seeing it.
    rerolling = [_row(one) for one in offers if one.action.verb is Verb.ROLL and one.costly]
    return CreationView.model_construct(
        rolled=rolled,
        notice=story.book_notice(context.book) or _left_behind(context),
        intro=_intro(context),
        blurb=context.book.blurb,
        lists_disciplines=context.book.own_rules,
        first_rows=(*rerolling, sorting) if can_sort else tuple(rerolling),
        parts=tuple(_parts(context, offers)),
        last_rows=tuple(_last_rows(session, offers, rolled=rolled)),
    )


def _left_behind(context: Context) -> str:
    """Why a hero who has just come from other rules is short of Special Items, as this screen has no log."""
    creation = context.game.creation
    if creation and creation.returning and not creation.known and context.rules.keeps_special_items is not None:
        return "Most Special Items from the earlier books stay behind, with any bonus."
    return ""


def _parts(context: Context, offers: Sequence[Offered]) -> Iterator[Picks]:
    left = picks_left(context)
    for part, title, to_pick, about in (
        ("discipline", "Disciplines", left.disciplines, _about_discipline),
        # Before the weapons to master, as its kind decides which is worth mastering.
        ("birthright", listed(context.rules.birthright), len(left.birthright), _about_birthright),
        ("mastery", "Weapons to master", left.weapons, None),
        ("equipment", "Equipment", left.equipment, _about_item),
        ("optional", listed(optional_kit(context)), len(left.optional), _about_item),
    ):
        rows = tuple(
            _row(one)._replace(
                about=about(context, one.subject) if about else "",
                effects=would_close(context, one.subject) if part == "discipline" else "",
                ticked=_is_picked(context, one),
            )
            for one in offers
            if one.part == part
        )
        if rows:
            yield Picks(title, to_pick, rows)


def _intro(context: Context) -> str | None:
    creation = context.game.creation
    has_picks = outfit(context).picks or (creation and creation.allowed > creation.known)
    if has_picks and not context.book.by_hand:
        return None
    return story.ON_PAPER if context.on_paper else story.front_matter(context.book)


def _row(offered: Offered) -> Row:
    return Row(offered.label, offered.action, place=offered.place, reason=offered.reason, warning=offered.warning)


def _is_picked(context: Context, offered: Offered) -> bool:
    is_known = offered.part == "discipline" and offered.subject in context.hero.disciplines
    return is_known or offered.action.verb is Verb.UNPICK


def _about_discipline(context: Context, name: str) -> str:
    rule, hero = context.rules.disciplines[name], context.hero
    if rule.weapons and name in hero.disciplines:
        return f"{rule.skill:+} with the {hero.skilled_weapon}."
    return rule.about


def _about_birthright(context: Context, name: str) -> str:
    return context.item(name).about


def _about_item(context: Context, name: str) -> str:
    item = context.item(name)
    if told := effects(context, item) or item.about:
        return told
    if item.missile:
        return "a weapon, but not for hand to hand"
    return "a weapon" if item.wieldable else ""


def _last_rows(session: Session, offers: Sequence[Offered], *, rolled: bool) -> Iterator[Row]:
    book, game = session.context.book, session.game
    if book.own_rules and story.rules_pages(book):
        yield Row("Read the book's own rules", opens="pages")
    if book.by_hand and rolled:
        was_read = bool(book.hero.kit)
        label = (
            "Correct the kit that was read from the book"
            if was_read
            else "Enter the meals, gold and kit that the book gives you"
        )
        yield Row(label, opens="outfit")
    if book.own_rules and rolled:
        yield Row("Enter a discipline", opens="learn")
    yield from (_row(one) for one in offers if one.action.verb in (Verb.ROLL, Verb.START) and not one.costly)
    if session.is_new:
        yield Row(f"Your name is {session.save.hero_name}: change it", opens="name")
        yield Row("Own dice: every throw is asked for", Action(Verb.WAYS, "own-dice"), ticked=game.dice.own)
        yield Row("One life: no undo, retry, rewind or reload", Action(Verb.WAYS, "one-life"), ticked=game.one_life)
