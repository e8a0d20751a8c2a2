"""One hero through the five Kai books, and what goes with him from each to the next."""

import json
from itertools import groupby
from pathlib import Path

import pytest

from tests.cli.shell import turnto
from tests.player import Player
from turnto import api
from turnto.book import series

WALKTHROUGH = (Path(__file__).parents[1] / "walkthroughs" / "kai-series.txt").read_text(encoding="utf-8")
FIVE = ["Camouflage", "Sixth Sense", "Mindshield", "Mind Over Matter", "Weaponskill Axe"]
# Earlier ones are learnt first, so that no test of history is passed by Hunting, Tracking or Animal Kinship instead.
LATER = ["Mindblast", "Healing", "Tracking", "Hunting", "Animal Kinship"]


@pytest.fixture
def hero(kai):
    def start(book, **chart):
        return kai(book, **{"disciplines": FIVE} | chart)

    return start


def win(player):
    """Skips to the last section."""
    return player.do("goto 400" if player.reply["book"] == "shadow-on-the-sand" else "goto 350")


def begin(player):
    return player.do(next(f"pick {name}" for name in LATER if f"pick {name}" in player.can), "start")


def go_on(player, books=1):
    for _ in range(books):
        begin(win(player).do("next"))
    return player


def test_the_walkthrough_wins_all_five_books_with_nothing_done_by_hand(folder):
    kai_books = series.volumes()[:5]
    assert turnto("add", *(folder / f"{book.code}.xml" for book in kai_books)).status == 0
    played = turnto("play", "flight-from-the-dark", "--seed", 1, "--json", typed=WALKTHROUGH)
    replies = [json.loads(line) for line in played.out.splitlines()]

    assert played.status == 0
    assert len(replies) == len(WALKTHROUGH.splitlines()) + 1
    assert [(reply["book"], reply["section"], reply["error"]) for reply in replies if not reply["ok"]] == []
    assert all(reply["refereed"] for reply in replies)
    ends = [list(run)[-1] for _, run in groupby(replies, key=lambda reply: reply["book"])]
    assert [(end["book"], end["status"]) for end in ends] == [(book.id, "won") for book in kai_books]
    assert [end["chart"]["rank"] for end in ends] == ["Initiate", "Aspirant", "Guardian", "Warmarn", "Savant"]
    assert not any(ends[-1]["record"].values())
    assert {"Crystal Star Pendant", "Sommerswerd", "Book of the Magnakai"} <= set(ends[-1]["chart"]["special"])
    assert "Dagger of Vashna" in ends[-1]["chart"]["safekeeping"]


def test_after_the_opening_rolls_the_walkthrough_needs_only_its_own_dice(folder):
    player = Player(api.play(folder / "01fftd.xml", seed=2, autosave=False))
    player.do("ways own-dice", "dice 5 1 9 1", "roll")
    for command in WALKTHROUGH.splitlines():
        player.do(command, *["roll"] * (command == "next"))
    assert (player.reply["book"], player.status) == ("shadow-on-the-sand", "won")


def test_scores_and_kit_are_kept_and_the_hero_is_rested(hero):
    player = hero(1, combat_skill=17, endurance=(3, 22), items=["Axe", "Mace", "Meal", "Helmet"]).do("wield Mace")
    go_on(player)
    assert (player.reply["book"], player.section, player.status) == ("fire-on-the-water", 1, "playing")
    assert (player.score("combat_skill"), player.score("endurance")) == ((17, 17), (24, 24))
    assert player.items == ["Axe", "Mace", "Meal", "Helmet", "Map of Sommerlund", "Seal of Hammerdal"]
    assert player.chart["wielded"] == "Mace"


@pytest.mark.parametrize(("book", "section", "skill"), [(1, 236, 14), (3, 55, 13)])
def test_a_loss_for_life_outlasts_the_rest(hero, book, section, skill):
    assert go_on(hero(book).do(f"goto {section}")).score("combat_skill") == (skill, skill)


@pytest.mark.parametrize("book", [1, 2, 3, 4])
@pytest.mark.parametrize(("gold", "face", "total"), [(7, 0, 17), (7, 9, 26), (45, 3, 50)])
def test_new_gold_joins_the_old_up_to_fifty(hero, book, gold, face, total):
    assert begin(win(hero(book, gold=gold)).do(f"dice {face}", "next")).gold == total


def test_each_book_won_brings_one_discipline_and_one_rank(hero):
    player = hero(1)
    for discipline, rank in zip(LATER, ["Aspirant", "Guardian", "Warmarn", "Savant"], strict=False):
        win(player).do("next")
        for command in ("start", "pick Camouflage", "unpick Camouflage"):
            player.refused(command)
        player.do(f"pick {discipline}").refused("pick Animal Kinship")
        assert player.do("start").chart["rank"] == rank
    assert player.chart["disciplines"] == [*FIVE[:4], "Weaponskill (Axe)", *LATER[:4]]


def test_a_late_weaponskill_draws_its_weapon_then(hero):
    player = win(hero(1, disciplines=LATER)).do("next", "dice 3", "pick Weaponskill", "start")
    assert player.chart["disciplines"][-1] == "Weaponskill (Short Sword)"


@pytest.mark.parametrize(
    ("book", "given", "listed", "picks", "packed"),
    [
        (
            2,
            ["Map of Sommerlund", "Seal of Hammerdal"],
            "Sword, Short Sword, Meal, Chainmail Waistcoat, Mace, Healing Potion, Quarterstaff, Spear, Shield, "
            "Broadsword",
            ["Meal", "Healing Potion"],
            ["Meal", "Meal", "Healing Potion"],
        ),
        (
            3,
            ["Map of Kalte"],
            "Sword, Short Sword, Padded Leather Waistcoat, Spear, Mace, Warhammer, Axe, Potion of Laumspur, "
            "Quarterstaff, Special Rations, Broadsword",
            ["Special Rations", "Axe"],
            ["Special Rations"],
        ),
        (
            4,
            ["Map of the Southlands", "Badge of Rank"],
            "Warhammer, Dagger, Potion of Laumspur, Sword, Spear, Special Rations, Mace, Chainmail Waistcoat, Shield",
            ["Potion of Laumspur", "Special Rations", "Dagger", "Chainmail Waistcoat", "Shield", "Mace"],
            ["Potion of Laumspur"] * 2 + ["Special Rations"] * 5,
        ),
        (
            5,
            ["Map of Vassagonia"],
            "Dagger, Potion of Laumspur, Sword, Spear, Special Rations, Mace, Shield",
            ["Potion of Laumspur", "Special Rations", "Shield", "Mace"],
            ["Potion of Laumspur", "Special Rations", "Special Rations"],
        ),
    ],
)
def test_each_book_has_its_own_gifts_and_equipment_list(hero, book, given, listed, picks, packed):
    player = win(hero(book - 1)).do("next", "pick Healing")
    assert [item for item in player.items if item != "Dagger of Vashna"] == given
    assert ", ".join(command[5:] for command in player.can if command.startswith("pick ")) == listed
    player.do(*(f"pick {name}" for name in picks))
    assert "enough" in player.refused("pick Spear")
    assert player.do("start").chart["backpack"] == packed


def test_with_two_weapons_one_must_be_left_to_pick_another(hero):
    player = win(hero(1, items=["Axe", "Dagger"])).do("next")
    player.refused("pick Sword")
    assert begin(player.do("drop Dagger", "pick Sword")).chart["weapons"] == ["Axe", "Sword"]


def test_a_lost_backpack_is_replaced_empty(hero):
    player = hero(1, items=["Rope"]).do("goto 174")
    assert not player.chart["has_backpack"]
    assert win(player).do("next", "pick Meal").chart["backpack"] == ["Meal", "Meal"]


def test_baknar_oil_wears_off(hero):
    player = hero(3).do("goto 8")
    assert player.chart["states"] == ["Baknar Oil"]
    assert go_on(player).chart["states"] == []


def test_the_bone_sword_loses_its_bonus_outside_kalte_and_stays_a_special_item(hero):
    player = hero(3, items=["Mace", "Dagger"]).do("goto 4", "take Bone Sword", "choose 1", "wield Bone Sword")
    assert player.do("enemy 15 10 Foe").ratio == 1
    go_on(player).do("enemy 17 10 Foe")
    assert (player.chart["weapons"], player.chart["wielded"], player.ratio) == (["Mace", "Dagger"], "Bone Sword", 0)


def test_an_item_keeps_its_effect_in_books_that_do_not_know_it(hero):
    player = go_on(hero(2, items=["Healing Potion (weak)"]), 3).do("set endurance 10", "use Healing Potion")
    assert player.health == 13


@pytest.mark.parametrize("book", [1, 2, 3])
def test_there_is_no_safekeeping_before_book_five(hero, book):
    win(hero(book, items=["Rope"])).do("next").refused("store Rope")


def test_what_is_stored_can_be_neither_used_nor_lost_until_the_next_book(hero):
    player = win(hero(4, items=["Sommerswerd", "Chainmail Waistcoat", "Rope"])).do("next")
    begin(player.do("store Sommerswerd", "store Chainmail Waistcoat", "store Rope", "reclaim Rope"))
    assert (player.chart["backpack"], player.score("endurance")) == (["Rope"], (25, 25))
    player.refused("reclaim Sommerswerd")
    assert player.do("goto 212").open == [355]
    assert win(player.do("goto 10")).do("next").chart["safekeeping"] == ["Sommerswerd", "Chainmail Waistcoat"]
    player.do("reclaim Sommerswerd", "reclaim Chainmail Waistcoat")
    assert {"Sommerswerd", "Chainmail Waistcoat"} <= set(player.items)
    assert "Rope" not in player.items
    assert player.score("endurance") == (29, 29)


@pytest.mark.parametrize(
    ("book", "deed", "later", "section", "way"),
    [
        (1, "goto 349, drop Pendant", 2, 328, 113),
        (1, "goto 349, drop Pendant", 5, 221, 336),
        (1, "goto 349, drop Pendant", 5, 288, 399),
        (1, "goto 349, drop Pendant", 5, 382, 399),
        (1, "goto 102", 3, 250, 77),
        (1, "goto 329", 3, 268, 177),
        (2, "goto 37", 3, 128, 11),
        (2, "goto 148", 3, 128, 11),
        (2, "goto 194", 3, 128, 11),
        (2, "goto 168", 4, 200, 45),
        (1, "goto 349", 2, 70, 219),
        (2, "goto 79", 3, 242, 42),
        (2, "goto 123", 4, 296, 122),
        (2, "goto 79", 5, 289, 311),
        (3, "goto 295, take Firesphere", 4, 29, 168),
        (3, "goto 295, take Firesphere", 4, 117, 22),
        (3, "goto 295, take Firesphere", 4, 270, 168),
        (3, "goto 309, take Firesphere", 5, 31, 143),
        (3, "goto 84, take Blue Stone Triangle", 5, 395, 245),
        (4, "goto 10, take Onyx Medallion", 5, 224, 319),
        (2, "goto 91, take Rope", 3, 92, 133),
        (3, "goto 223, take Long Rope", 5, 329, 305),
        (1, "goto 347, take Torch, take Tinderbox", 4, 270, 29),
        (1, "goto 347, take Tinderbox", 5, 31, 143),
    ],
)
def test_a_deed_or_an_item_opens_a_way_in_a_later_book(hero, book, deed, later, section, way):
    assert way in go_on(hero(book).do(*deed.split(", ")), later - book).do(f"goto {section}").open
    assert way not in go_on(hero(book), later - book).do(f"goto {section}").open


def test_having_had_the_pendant_is_not_enough_where_it_must_be_shown(hero):
    assert go_on(hero(1).do("goto 349", "drop Pendant")).do("goto 70").open == [44]


def test_the_first_books_scroll_is_not_the_fourths(hero):
    assert go_on(hero(1).do("goto 193", "take Scroll"), 3).do("goto 318").open == [57]


def test_an_elix_is_easier_the_second_time(hero):
    assert go_on(hero(4).do("goto 308")).do("goto 57").ratio == go_on(hero(4)).do("goto 57").ratio + 2


def test_loot_taken_in_one_book_leaves_the_same_section_of_the_next_alone(hero):
    player = hero(1).do("goto 62", "take Meal", "take Meal", "take Meal", "goto 15", "take Sword")
    assert go_on(player).do("set gold 0", "goto 15").gold == 12


@pytest.mark.parametrize("ending", ["goto 61", "set endurance 0", "look"])
def test_only_a_victory_leads_on(hero, ending):
    assert "Win" in hero(3).do(ending).refused("next")


def test_restart_after_a_death_gives_the_hero_as_he_entered_that_book(hero):
    player = go_on(hero(1, items=["Axe"]).do("goto 349"), 2)
    entered = player.chart
    player.do("goto 55", "goto 196", "goto 295", "take Firesphere", "set endurance 0")
    assert player.status == "dead"
    player.do("restart")
    assert (player.reply["book"], player.section, player.status) == ("the-caverns-of-kalte", 1, "playing")
    assert player.chart == entered
    assert "take Firesphere" in player.do("goto 295").can


def test_undo_goes_back_across_next_and_the_dice_with_it(hero):
    player = win(hero(1, endurance=(9, 25), gold=4))
    won = player.chart
    entering = player.do("dice 7", "next").chart
    player.do("undo")
    assert (player.reply["book"], player.status, player.chart) == ("flight-from-the-dark", "won", won)
    assert player.do("next").chart == entering
    assert player.gold == 21


def test_a_game_saved_between_books_keeps_its_history(hero):
    win(hero(2).do("goto 37")).do("next", "save between")
    assert 11 in begin(Player(api.resume("between", autosave=False))).do("goto 128").open


def test_the_hero_goes_on_into_book_six_with_the_kai_bonuses_that_last(hero):
    kit = {"disciplines": ["Mindblast", "Tracking"], "items": ["Sommerswerd"]}
    player = win(hero(5, combat_skill=18, endurance=(4, 27), gold=50, **kit)).do("next")
    assert (player.reply["book"], player.reply["refereed"]) == ("the-kingdoms-of-terror", True)
    assert (player.score("combat_skill"), player.score("endurance")) == ((18, 18), (27, 27))
    assert (player.chart["disciplines"], player.chart["former_disciplines"]) == ([], ["Mindblast"])
    player.do("pick Nexus", "pick Curing", "pick Divination", "start", "enemy 20 10 Foe")
    assert (player.gold, player.ratio) == (50, 18 + 8 + 2 - 20)
