"""The Widows’ Silver: its maze, its odds for a weak hero, and saves from before it had a maze."""

from pathlib import Path

import pytest

from tests.player import Player
from turnto import api
from turnto.session import open_book

BOOK = "the-widows-silver"
OLD_SAVES = Path(__file__).parent / "samples" / "format-1" / BOOK
STEPS = {"north": (0, 1, 0), "south": (0, -1, 0), "east": (1, 0, 0), "west": (-1, 0, 0)}
STEPS |= {"up": (0, 0, 1), "down": (0, 0, -1)}

UP_THE_RIVER = "18 23 39 2 115 52 37 8 78 150 57 75 31 116 88 117 43 5 97 6 69 144 124 141 98 87 46 7 79 86 22 68 45"
THROUGH_THE_WEIR = (
    "106 118 121 133 102 42 161 169 161 188 172 199 172 164 185 164 172 179 193 170 187 162 187 178 181 198 183 181 "
    "173 168 186 177 189 182 4 122 10 73 131 110 64 16 200 152"
)
ERRANDS = {2: "take Black-edged Card", 37: "buy Bag of Salt", 189: "answer 182", 110: "answer 64"}
FEEDING_THE_HOUNDS = "68"


def at(section, **hero):
    return Player(api.play(BOOK, seed=1, quick=True, autosave=False)).become(**hero).do(f"goto {section}")


def turn(player, sections):
    return player.do(*(f"turn {section}" for section in sections.split()))


def recover(player, meals_to_keep):
    """Eats and drinks what would not be wasted."""
    for command, gain in (("use Silver Flask", 8), ("eat", 5)):
        spare = command != "eat" or player.items.count("Meal") > meals_to_keep
        if command in player.can and spare and player.health + gain <= player.score("strength")[1]:
            player.do(command)


def weakest_hero_wins(seed):
    """He is kind, picks no fights, and visits each clue in the maze before he uses it."""
    player = Player(api.play(BOOK, seed=seed, quick=True, autosave=False))
    player.do("set dexterity 7 7", "set strength 14 14", "set fate 7 7")
    route = f"{UP_THE_RIVER} {THROUGH_THE_WEIR}".split()
    for step, section in enumerate(route):
        while waiting := [command for command in ("fight all", "roll", "take gold") if command in player.can]:
            if f"turn {section}" in player.can and "take gold" not in waiting:
                break
            player.do(waiting[0])
        if player.status == "dead":
            return False
        if player.section in ERRANDS:
            player.do(ERRANDS[player.section])
        recover(player, meals_to_keep=int(FEEDING_THE_HOUNDS in route[step:]))
        player.do(f"turn {section}")
    return player.status == "won"


def test_the_weakest_hero_brings_the_men_home_at_least_half_the_time():
    assert sum(weakest_hero_wins(seed) for seed in range(20)) >= 10


def test_every_reward_of_fate_raises_a_full_score():
    sections = open_book(BOOK)[0].book.sections
    rewards = [number for number, section in sections.items() if "Gain 1 Fate" in section.text]
    assert len(rewards) >= 12
    assert {at(number, fate=12).score("fate") for number in rewards} == {(13, 13)}


@pytest.mark.parametrize(("fate", "strength"), [(7, 12), (12, 12), (13, 11), (18, 6), (20, 6)])
def test_fate_past_twelve_weakens_the_weighmaster(fate, strength):
    assert at(16, fate=fate).foes == [strength]


def test_every_loop_closes_and_the_lodge_is_under_the_clock():
    sections = open_book(BOOK)[0].book.sections
    spots, waiting = {161: (0, 0, 0)}, [161]
    while waiting:
        number = waiting.pop()
        for choice in sections[number].choices:
            spot = tuple(map(sum, zip(spots[number], *(STEPS[way] for way in choice.way), strict=True)))
            if choice.to > 160 and choice.to not in spots:
                spots[choice.to] = spot
                waiting.append(choice.to)
            assert spots.get(choice.to, spot) == spot, (number, choice.to)
    places = {(sections[number].place, spot) for number, spot in spots.items() if sections[number].place}
    assert len(places) == len(dict(places)) == len({spot for _, spot in places}) == 18
    assert spots[183] == (*spots[179][:2], -1)


def test_the_maze_gives_nothing_twice():
    player = turn(at(164, items=["Meal"]), "185 164 172 188 167 195 188 173 181 198 183 181").do("choose 2")
    chart = player.chart
    assert (player.items, player.score("fate")) == (["Meal", "Walling Hammer"], (10, 10))
    assert turn(player, "183 181 173 188").open == [161, 172, 173]
    assert turn(player, "172 164").open == [172]
    assert player.chart == chart
    turn(player, "172 188 173 181").refused("choose 2")


def test_the_clock_warns_before_it_wakes_the_night_bailiff_and_wakes_him_once():
    player = turn(at(179, dexterity=30), "161 179")
    assert "a third time" in player.reply["text"]
    assert turn(player, "161 179").open == [191]
    assert turn(player.do("turn 191", "fight all"), "179 161 179").open == [161, 172, 193]


def test_the_low_passage_must_be_swum_until_it_is_drained():
    assert at(186).do("go east").section == 171
    assert turn(at(187), "162 187").do("go east", "go south", "go east").section == 177


def test_the_lampreys_basket_is_only_for_whoever_kills_it():
    player = at(192).do("dice 1 1 1 1", "fight", "evade")
    assert player.items == []
    player.do("set dexterity 30 30", "goto 168", "turn 192", *["fight"] * 4, "turn 168")
    assert (player.items, player.open) == (["Meal", "Meal"], [173, 186])


@pytest.mark.parametrize(
    ("name", "section", "commands", "then"),
    [
        ("gallery", 133, ["go north"], 161),
        ("counting-house", 4, ["turn 122", "turn 10"], 10),
        ("weights", 110, ["answer 64", "turn 64"], 64),
        ("last-fight", 16, [*["dice 1 1 6 6", "fight"] * 5, "turn 152"], 152),
    ],
)
def test_a_save_from_before_the_maze_goes_on_from_its_section(name, section, commands, then):
    player = Player(api.resume(OLD_SAVES / f"{name}.toml", autosave=False))
    assert player.section == section
    assert player.do(*commands).section == then
