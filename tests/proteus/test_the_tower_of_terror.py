"""The rules of Proteus 1. The hero has Dexterity 9, Strength 20 and Courage 9 unless a test says otherwise."""

import pytest

from tests.cli.shell import turnto
from tests.player import Player
from tests.skeleton import printed_rule_file
from turnto import api, session

# Two dice for the foe, then two for the hero.
HIT, HURT = ("dice 1 1 6 6", "fight"), ("dice 6 6 1 1", "fight")
RULES = printed_rule_file("the-tower-of-terror")


@pytest.fixture
def at(tower):
    def start(section, *items, **scores):
        player = Player(api.play(tower, seed=1, quick=True, autosave=False))
        return player.become(items=items, **{"courage": 9} | scores).do(f"goto {section}")

    return start


def test_check_finds_no_fault_and_no_section_is_left_to_the_player(tower):
    result = turnto("check", tower, "--json")
    assert (result.status, result.json["errors"], result.json["warnings"]) == (0, [], [])
    sections = session.open_book(tower)[0].book.sections
    assert [number for number, section in sections.items() if not section.by_hand] == list(range(1, 201))


def test_random_play_never_sticks(tower):
    result = turnto("simulate", tower, "--games", 20, "--seed", 1, "--json").json
    assert (result["stuck_games"], result["won"] + result["dead"]) == ([], 20)


def test_every_foe_is_stated_in_full():
    fights = {number: [step.fight for step in ruled.do if step.fight] for number, ruled in RULES.sections.items()}
    stated = {
        number: tuple((foe.skill, foe.health) for foe in found[0].foes) for number, found in fights.items() if found
    }
    assert stated == {number: shape.foes for number, shape in RULES.expects.items() if shape.foes}


def test_every_section_with_no_way_on_is_an_ending():
    endings = {number: RULES.sections[number].ending for number, shape in RULES.expects.items() if not shape.links}
    deaths = dict.fromkeys([17, 22, 41, 81, 128, 144, 146, 171], "death")
    assert endings == deaths | {28: "failure", 188: "failure", 200: "victory"}


def test_the_hero_sets_out_with_five_meals_and_six_different_potions(tower):
    items = Player(api.play(tower, seed=1, quick=True, autosave=False)).items
    assert items[:8] == ["Sword", "Shield", "Torch", *["Meal"] * 5]
    assert len(items[8:]) == len({item for item in items if item.startswith("Potion of ")}) == 6


@pytest.mark.parametrize(
    ("section", "under", "equal", "over"), [(2, 27, 81, 81), (32, 88, 14, 14), (165, 47, 171, 171), (8, 101, 101, 113)]
)
def test_an_equal_throw_fails_except_against_the_troll(at, section, under, equal, over):
    assert [at(section).do(f"dice 4 {die}", "roll").open for die in (4, 5, 6)] == [[under], [equal], [over]]


def test_each_section_costs_the_strength_that_it_says(at):
    losses = {4: 3, 14: 7, 27: 4, 44: 2, 47: 6, 50: 1, 56: 3, 57: 3, 82: 2, 84: 3, 88: 2, 90: 1, 93: 3, 97: 3}
    losses |= {113: 2, 121: 4, 125: 4, 129: 3, 135: 5, 158: 2, 169: 3, 191: 6, 195: 3}
    hero = at(1)
    assert {section: 20 - hero.do("set strength 20", f"goto {section}").health for section in losses} == losses


@pytest.mark.parametrize("section", [107, 140])
def test_the_wrong_levers_cost_a_die(at, section):
    assert at(section).do("dice 5", "roll").health == 15


def test_dexterity_and_courage_are_lost_and_regained(at):
    assert at(46).do("goto 153").score("dexterity") == (4, 9)
    assert at(5).do("goto 183", "goto 4", "goto 169").score("courage") == (7, 9)


@pytest.mark.parametrize(
    ("found", "asked", "with_it", "without"),
    [
        (126, 21, [8], [193]),
        (76, 5, [29], [165]),
        (76, 183, [29], [165]),
        (116, 42, [148], [96]),
        (126, 96, [87], [109]),
        (122, 109, [130], [188]),
        (117, 24, [119], [86, 158]),
        (51, 23, [99], [28]),
    ],
)
def test_what_was_found_decides_the_way(at, found, asked, with_it, without):
    assert (at(found).do(f"goto {asked}").open, at(asked).open) == (with_it, without)


def test_swiftfoot_gets_a_meal_if_there_is_one_and_a_snatched_amulet_is_gone(at):
    assert at(51, "Meal", "Meal").items == ["Meal", "Amulet of Stone"]
    assert (at(51).items, at(105).items) == (["Amulet of Stone"], [])


@pytest.mark.parametrize(
    ("potion", "offers"),
    [
        ("Duality", {40: 26, 82: 124, 189: 118}),
        ("Elusiveness", {82: 48, 189: 18}),
        ("Fear", {40: 154, 82: 102}),
        ("Flying", {20: 160, 44: 11, 73: 184, 111: 112, 120: 133}),
        ("Intuition", {94: 108, 157: 63, 168: 9}),
        ("Invincibility", {168: 136}),
        ("Madness", {40: 106, 166: 15}),
        ("Power", {166: 172, 189: 85}),
        ("Searching", {58: 103, 193: 35}),
        ("Transparency", {166: 191}),
        ("Truth-seeking", {25: 155, 168: 55}),
    ],
)
def test_a_potion_opens_its_ways_and_works_once(at, potion, offers):
    hero = at(1)
    for section, target in offers.items():
        assert target not in hero.do(f"goto {section}").open
        assert hero.do("goto 1", f"add Potion of {potion}", f"goto {section}", f"turn {target}").items == []


@pytest.mark.parametrize(("section", "menu"), [(19, 40), (104, 189), (114, 168)])
def test_a_list_of_potions_is_shut_to_a_hero_with_none_of_them(at, section, menu):
    assert menu not in at(section, "Potion of Flying").open
    assert menu in at(section, "Potion of Duality", "Potion of Intuition").open


def test_no_potion_is_drunk_once_a_round_is_fought(at):
    assert at(82, "Potion of Fear").do(*HIT).open == []
    assert "choose 3" not in at(30, "Potion of Power").do(*HIT).can


def test_calm_and_revitalization_restore_but_not_before_the_wizard(at):
    hero = at(70, "Potion of Calm", "Potion of Revitalization", strength=(3, 20), courage=(2, 9))
    hero.refused("use Potion of Calm")
    hero.do("turn 100", "use Potion of Calm", "use Potion of Revitalization")
    assert (hero.score("courage"), hero.health, hero.items) == ((9, 9), 20, [])


@pytest.mark.parametrize("section", [18, 48])
def test_elusiveness_halves_three_wounds_however_many_rounds_they_take(at, section):
    hero = at(section).do(*HIT)
    assert [hero.do(*HURT).health for _ in range(4)] == [19, 18, 17, 15]


@pytest.mark.parametrize("section", [85, 172])
def test_power_lasts_two_rounds_even_if_one_is_lost(at, section):
    hero = at(section).do(*HURT, *HIT, *HIT)
    assert (hero.health, hero.foes) == (18, [6])


@pytest.mark.parametrize(("section", "left"), [(118, 10), (124, 12)])
def test_the_double_fights_first(at, section, left):
    hero = at(section, strength=(2, 20)).do(*HIT, *HURT)
    assert (hero.status, hero.health, hero.foes) == ("playing", 2, [left])
    assert hero.do(*HURT).status == "dead"


def test_the_double_is_no_help_against_belenghast(at):
    assert at(26).do(*HURT).health == 18


def test_one_potion_works_on_the_first_deathbat_alone(at):
    hero = at(30, "Potion of Invincibility", "Potion of Power").do("choose 1")
    hero.refused("choose 3")
    assert hero.do(*HURT, *HIT * 4).health == 20
    assert (hero.do(*HURT).health, hero.foes, hero.items) == (18, [0, 6, 8], ["Potion of Power"])
    assert at(30, "Potion of Elusiveness").do("choose 2", *HURT).health == 19
    assert at(30, "Potion of Power").do("choose 3", *HIT * 3).foes == [0, 4, 8]


def test_the_zombie_falls_to_the_third_wound(at):
    hero = at(29).do(*HIT, *HURT, *HIT)
    assert (hero.open, hero.do(*HIT).open) == ([], [116])


def test_the_stoneman_beaten_unaided_leaves_the_key_too(at):
    assert at(82).do(*HIT * 7, "turn 117").items == ["Crystal Key"]


def places_on_the_plan(hero):
    return {section: place for place in hero.do("plan").reply["data"] for section in place["sections"]}


def test_a_walk_round_the_block_comes_back_to_the_same_crossroads(at):
    hero = at(1).do(*(f"go {way}" for way in ["north", "north", "north", "west", "south", "east"]))
    places = places_on_the_plan(hero)
    assert (hero.section, places[39]) == (39, places[162])
    assert places[123]["y"] == places[162]["y"] < places[66]["y"] == places[180]["y"]
    assert places[123]["x"] == places[180]["x"] < places[66]["x"] == places[162]["x"]


def test_turning_back_from_the_chasm_draws_no_second_way_to_the_zombie(at):
    places = places_on_the_plan(at(193).do("go north", "go south"))
    assert [exit["way"] for exit in places[5]["exits"]] == [["west"]]


def ways_from(hero, section):
    return sorted(" ".join(exit["way"]) for exit in places_on_the_plan(hero)[section]["exits"])


def walk(hero, *sections):
    return hero.do(*(f"turn {section}" for section in sections))


@pytest.mark.parametrize(
    ("section", "direction", "target"),
    [
        *[(52, "north", 129), (68, "north", 42), (72, "north", 42), (83, "north", 1), (122, "north", 163)],
        *[(135, "north", 110), (137, "north", 163), (138, "north", 110), (153, "north", 110)],
        *[(129, "north", 159), (129, "south", 61), (179, "east", 33), (179, "south", 197)],
    ],
)
def test_a_choice_is_taken_by_the_direction_that_its_words_name(at, section, direction, target):
    hero = at(section)
    assert hero.do(f"go {direction}").section == target
    assert hero.do("undo", f"turn {target} {direction}").section == target


def test_the_first_step_that_the_plan_shows_takes_the_choice_too(at):
    assert at(68).do("go east").section == 42


@pytest.mark.parametrize(
    ("section", "direction", "potion", "target"),
    [(44, "north", "Flying", 11), (111, "west", "Flying", 112), (166, "north", "Transparency", 191)],
)
def test_a_direction_spends_no_potion(at, section, direction, potion, target):
    refusal = at(section, f"Potion of {potion}").refused(f"go {direction}")
    assert refusal == f"That way costs your Potion of {potion}. To take it, turn to {target}."


def test_north_is_free_once_the_giant_is_dead(at):
    hero = at(166, "Potion of Transparency").do(*HIT * 6, "go north")
    assert (hero.section, hero.items) == (126, ["Potion of Transparency", "Silver Key"])


def test_calm_and_revitalization_work_before_a_foe_until_the_first_round(at):
    potions = ("Potion of Calm", "Potion of Revitalization", "Potion of Power")
    hero = at(166, *potions, strength=(5, 20), courage=(2, 9)).do("use Potion of Revitalization")
    assert (hero.health, hero.open) == (20, [172])
    assert hero.do(*HURT).refused("use Potion of Calm") == "Not in the middle of a fight."


def test_the_oak_door_has_one_passage_to_it_however_it_is_reached(at):
    hero = walk(at(6), 12, 72, 42)
    assert ways_from(hero, 42) == ["south"]
    walk(hero.do("goto 163"), 68, 42)
    assert (ways_from(hero, 42), ways_from(hero, 163)) == (["south"], ["north", "west"])


def test_the_dead_ends_in_the_yellow_glow_are_each_drawn_once(at):
    hero = walk(at(150), 179, 33, 147, 52, 129, 159).do("goto 147")
    walk(hero, 129, 61, 179, 197)
    assert ways_from(hero, 150) == ["east north", "north", "south"]
    assert ways_from(hero, 33) == ["east north", "north west", "south west"]
    assert ways_from(hero, 147) == ["north", "south west", "west"]
    assert ways_from(hero, 179) == ways_from(hero, 129) == ["south"]


def test_the_cold_tunnel_bends_south(at):
    hero = walk(at(45, "Potion of Flying"), 111, 112)
    assert (ways_from(hero, 45), ways_from(hero, 111)) == (["east south"], ["north west"])
