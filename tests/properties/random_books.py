"""A Hypothesis strategy for books that fit the format and make no sense."""

from hypothesis import strategies as st

THINGS = ["Meal", "Laumspur", "Axe", "Bow", "Backpack", "Helmet", "Tent", "Fever", "Alether", "Egg", "Rope (long)"]
GROUPS = ["weapons", "backpack_items", "special_items", "special_weapons", "food", "wielded"]


def either(*values):
    return st.sampled_from(values)


def table(required=None, **optional):
    """A TOML table with the required keys and a few of the optional ones. `if_` is written as `if`."""
    optional = {key.rstrip("_"): value for key, value in optional.items()}
    some_keys = st.sets(either(*optional), max_size=len(optional) // 2 + 1) if optional else st.just(())
    return some_keys.flatmap(
        lambda keys: st.fixed_dictionaries((required or {}) | {key: optional[key] for key in sorted(keys)})
    )


def one_key(keys, values):
    return st.dictionaries(keys, values, min_size=1, max_size=1)


yes = st.just(True)
thing = either(*THINGS)
things = st.lists(thing, max_size=4)
conditions = one_key(either("has", "lacks"), thing) | either(
    {"roll": "0-4"}, {"at_least": {"gold": 3}}, {"lucky": True}
)
modifiers = table(
    skill=st.just("-round"),
    hero_loss=st.just(1),
    foe_loss_times=st.just(2),
    unarmed=yes,
    rounds=st.just(2),
    if_=conditions,
)
fights = table(
    {
        "foes": st.lists(st.just({"name": "Rat", "skill": 8, "health": 4}), max_size=3),
        "modifiers": st.lists(modifiers, min_size=1, max_size=1),
    },
    together=yes,
    evade_after=st.just(1),
    stop_after=st.just(2),
    venom=st.just(1),
    lethal=st.just(False),
    continues=st.just([1, 2, 3]),
)


def steps(scores):
    score = either(*scores)
    figures = one_key(either(*scores, "gold", "n"), either(-3, 4, 40, "-roll", "n"))
    offers = table({"items": things}, pick=st.just(1), gold=st.just(30), in_exchange_for=either(*GROUPS))
    shops = table({"sells": st.dictionaries(thing, st.just(1)), "buys": one_key(thing, st.just(9))}, stock=st.just(1))
    effects = st.one_of(
        one_key(either("change", "set"), figures),
        one_key(st.just("change_initial"), one_key(score, either(-2, 2))),
        one_key(st.just("give"), things),
        one_key(st.just("offer"), offers),
        one_key(st.just("shop"), shops),
        one_key(either("lose", "lose_all"), st.lists(either(*THINGS, *GROUPS, "gold"), min_size=1, max_size=4)),
        one_key(st.just("give_up"), table({"from": either(*GROUPS), "count": either(1, 2)})),
        one_key(either("meal", "roll", "bet", "ask"), yes),
        one_key(either("test", "restore"), score),
        one_key(either("reclaim", "wield"), st.just("Axe")),
        one_key(st.just("fight"), fights),
    )
    qualifiers = table(if_=conditions, stash=st.just("Axe"), keep=st.just("Meal"), after=st.just("any"), again=yes)
    return st.builds(lambda effect, qualifier: effect | qualifier, effects, qualifiers)


def sections(step):
    one_step = st.lists(step, min_size=1, max_size=1)
    choice = table(
        {"to": either(1, 2, 3, 4)}, if_=conditions, pay=st.just(2), do=one_step, instead=yes, hidden=yes, forced=yes
    )
    way_on = table({"to": either(1, 2, 3), "after": st.just("any"), "always": yes})
    option = table({"text": st.just("Try"), "do": st.lists(step, min_size=2, max_size=2)}, once=yes)
    return table(
        {
            "do": st.lists(step, max_size=4),
            "options": st.lists(option, max_size=2),
            "choices": st.builds(lambda some, last: [*some, last], st.lists(choice, max_size=2), way_on),
        },
        by_hand=yes,
    )


def books(rules):
    """Books of four sections for that rule set, each as the data of its file."""
    step = steps(rules.scores)
    one_step, few_steps, section = st.lists(step, min_size=1, max_size=1), st.lists(step, max_size=2), sections(step)
    items = {
        "Bow": st.just({"kind": "weapon", "skill": -4}),
        "Tent": st.just({"slots": 3}),
        "Egg": table({"food": yes, "use": one_step}),
        "Fever": table(
            {"kind": st.just("state"), "blocks": thing, "each_section": one_step, "cured_by": st.just("Egg")}
        ),
    }
    equipment = st.lists(table({"items": st.lists(thing, min_size=2, max_size=2)}), max_size=3)
    victory = table({"do": few_steps, "ending": st.just("victory")})
    return table(
        {
            "title": st.just("Random"),
            "rules": st.just(rules.id),
            "items": table(items),
            "hero": table({"kit": few_steps, "picks": st.just(2), "safekeeping": yes, "equipment": equipment}),
            "sections": table({"1": section, "2": section, "3": section, "4": victory}),
        }
    )
