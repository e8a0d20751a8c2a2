"""The sections of book 23 that a plain list of effects would get wrong."""

import pytest


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(23, **{"combat_skill": 30, "endurance": 35} | hero).do(f"goto {section}")

    return start


@pytest.mark.parametrize(
    ("section", "die", "to", "gold"), [(112, 2, 105, 10), (112, 3, 26, 5), (209, 4, 141, 5), (209, 5, 347, 5)]
)
def test_a_bribe_raises_the_roll_and_only_the_trader_hands_one_back(at, section, die, to, gold):
    hero = at(section, gold=10).do("bet 5", f"dice {die}", "roll")
    assert (hero.open, hero.gold) == ([to], gold)


@pytest.mark.parametrize(("section", "coins"), [(37, {"lune": 15}), (74, {"torqs": 12})])
def test_crowns_are_changed_at_the_local_rate(at, section, coins):
    hero = at(section, gold=10).do("bet 3")
    assert (hero.gold, {coin: count for coin, count in hero.chart["coins"].items() if count}) == (7, coins)


def test_the_trader_has_one_alether_and_takes_no_ren(at):
    hero = at(166, gold=10).do("buy Rope", "buy Quarterstaff")
    hero.refused("buy Bow")
    assert (hero.do("choose 1").gold, "Potion of Alether" in hero.items) == (0, True)
    hero.do("set gold 10").refused("choose 1")
    at(4).do("goto 166").refused("buy Meal")


def test_ale_leads_somewhere_whatever_is_in_the_pouch(at):
    assert at(266, gold=2).open == [37]
    assert at(266, gold=1).open == [241]
    assert at(4, gold=2).do("goto 266", "turn 241").chart["coins"]["ren"] == 80


def test_the_ferry_takes_money_or_an_item(at):
    hero = {"disciplines": ["Grand Huntmastery"], "items": ["Axe", "Rope"]}
    assert at(32, gold=2, **hero).open == []
    paid = at(32, gold=2, **hero).do("choose 1")
    assert (paid.gold, paid.items, paid.open) == (0, ["Axe", "Rope"], [125])
    bartered = at(32, gold=2, **hero).do("choose 2", "drop Rope")
    assert (bartered.gold, bartered.items, bartered.open) == (2, ["Axe"], [125])
    assert at(32, gold=1, **hero).do("drop Axe").open == [125]
    assert at(32).open == [125]


def test_the_dagger_snaps_only_if_it_was_used(at):
    assert at(66, items=["Dagger"]).do("choose 1", "dice 2", "roll").open == [279]
    assert at(66, items=["Dagger"]).do("choose 1", "dice 1", "roll", "turn 233").items == []
    hero = at(66, items=["Dagger"]).do("dice 3", "roll")
    hero.refused("choose 1")
    assert hero.do("turn 233").items == ["Dagger"]


@pytest.mark.parametrize(("taken", "returned"), [(130, 150), (130, 211), (130, 39), (130, 324), (247, 131)])
def test_all_but_the_pouch_is_taken_and_comes_back(at, taken, returned):
    kit = ["Axe", "Kaistar", "Quiver", "Rope"]
    hero = at(1, items=kit, gold=7).do("set arrows 4", f"goto {taken}")
    assert (hero.items, hero.gold) == ([], 7)
    hero.do(f"goto {returned}")
    assert (sorted(hero.items), hero.chart["ammunition"]["arrows"]) == (kit, 4)


def test_the_river_takes_half_of_each_coin_but_not_the_kai_weapon(at):
    hero = at(4, gold=9, items=["Axe", "Rope", "Flute", "Alema", "Quiver"]).do("goto 212")
    assert (hero.items, hero.gold, hero.chart["coins"]["ren"], hero.health) == (["Alema"], 5, 50, 33)


@pytest.mark.parametrize(("die", "to"), [(3, 40), (4, 143), (5, 297)])
def test_the_joust_is_one_round_and_compares_the_losses(at, die, to):
    assert at(60, combat_skill=38).do(f"dice {die}", "fight").open == [to]


def test_karvas_joins_the_fight_with_the_hunters_in_the_fourth_round(at):
    hero = at(25).do("dice 0 0", "fight", "fight")
    assert hero.ratio == -17
    assert hero.do("dice 0", "fight").ratio == -12


@pytest.mark.parametrize(
    ("section", "weapon", "ratio"),
    [(10, "Raumas", 3), (103, "Valiance", -10), (159, "Kaistar", -3), (216, "Kaistar", 6), (244, "Valiance", -8)],
)
def test_the_scene_decides_what_a_kai_weapon_adds(at, section, weapon, ratio):
    assert at(section, items=[weapon]).ratio == ratio


@pytest.mark.parametrize(
    ("section", "die", "disciplines", "loss"),
    [(117, 1, [], 2), (117, 0, [], 4), (122, 1, [], 4), (239, 8, [], 5), (330, 2, [], 1), (314, 0, ["Kai-screen"], 5)],
)
def test_odd_and_even_throws_wound_differently(at, section, die, disciplines, loss):
    assert at(section, disciplines=disciplines).do(f"dice {die}", "roll").health == 35 - loss


@pytest.mark.parametrize(("section", "answer", "otherwise"), [(113, 240, 203), (178, 75, 258), (306, 211, 275)])
def test_a_lock_gives_one_try(at, section, answer, otherwise):
    assert at(section).do(f"answer {answer}").open == [answer]
    assert at(section).do("answer 12").open == [otherwise]


def test_nobody_hunts_in_the_queue(at):
    assert at(245, disciplines=["Grand Huntmastery"]).health == 32
