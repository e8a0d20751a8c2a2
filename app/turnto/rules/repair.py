"""Fitting a stored game to its book, which may have been corrected since the game was saved."""

from contextlib import suppress

from turnto.book.model import Book, Section
from turnto.book.ruleset import RuleSet
from turnto.errors import Refused
from turnto.rules import chart, choices, creation, steps
from turnto.rules.conditions import holds
from turnto.rules.context import Context
from turnto.rules.referee import actions, apply
from turnto.rules.upgrade import upgrade
from turnto.rules.validity import breaches
from turnto.state import VERSION, Game


def restored(game: Game, book: Book, rules: RuleSet, *, unedited: bool = False) -> Context:
    """A stored game, ready to go on. Raises `Refused` if it breaks the rules.

    In a game that is `unedited`, a score can be too high only because the book has changed an item, so it is lowered.
    """
    context = Context(book, rules, game)
    if not context.on_paper and game.visit.section not in book.sections:
        mend = "Add the edition that you played, or change `section` in the save to one that it has."
        raise Refused(f"{book.title} has no section {game.visit.section} now. {mend}")
    if game.version < VERSION:
        upgrade(context)
    if book.by_hand:
        _fit_own_scores(context, unedited=unedited)
    if unedited and game.hero.scores.keys() == rules.scores.keys():
        for name, score in game.hero.scores.items():
            score.current = min(score.current, chart.limit(context, name))
    if breach := next(breaches(context), None):
        raise Refused(f"game.{breach}")
    steps.proceed(context)
    return context


def _fit_own_scores(context: Context, *, unedited: bool) -> None:
    """Follows a book that has gained or lost a score of its own. A new one starts as if from middling dice."""
    scores, rules = context.hero.scores, context.rules
    for key in context.book.scores:
        if key not in scores:
            rule = rules.scores[key]
            faces = [rules.faces[len(rules.faces) // 2]] * rule.dice
            scores[key] = creation.new_score(rule, creation.score_total(rule, faces, rule.plus))
    if unedited and context.game.rules == context.book.rules and scores.keys() > rules.scores.keys():
        context.hero.scores = {key: scores[key] for key in rules.scores}


def decide_new_passages(context: Context, old: Section) -> None:
    """Decides the passages that the section has gained since the hero arrived, and those with a new condition."""
    visit = context.visit
    decided = [(name, passage.if_) for name, passage in old.passages.items()]
    visit.passages = [
        name
        for name, passage in context.section.passages.items()
        if (name in visit.passages if (name, passage.if_) in decided else holds(context, passage.if_))
    ]


def unstick(context: Context) -> bool:
    """Arrives again if a corrected section leaves no way on, as when it has gained a roll. Says whether it did."""
    if context.by_hand or _has_way_on(context) or _one_action_opens_a_way(context):
        return False
    visit, again = context.visit, context.copy()
    again.visit.section = visit.section if visit.came_from is None else visit.came_from
    again.game.dice.own = False
    choices.arrive(again, visit.section)
    again.game.dice.own = context.game.dice.own
    context.say("info", f"The book has changed and left you no way on, so you arrive at section {visit.section} afresh")
    context.game = again.game
    context.events += again.events
    return True


def _has_way_on(context: Context) -> bool:
    if context.game.status != "playing" or context.waiting or context.fighting:
        return True
    return any(one.enabled and one.place in ("choice", "prompt", "option") for one in actions(context, with_kit=False))


def _one_action_opens_a_way(context: Context) -> bool:
    for offered in actions(context, with_kit=False):
        with suppress(Refused):
            apply(trial := context.copy(), offered.action)
            if _has_way_on(trial):
                return True
    return False
