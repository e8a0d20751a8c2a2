import pytest

from tests.player import Player
from turnto import api


def test_set_and_change(paper):
    player = paper("lone-wolf", items=["Helmet"])
    assert player.do("set EP 12 20").score("endurance") == (12, 22)
    assert player.do("change endurance +50", "change gold 50").health == 22
    assert (player.gold, player.do("set endurance 0").status) == (50, "dead")
    player.refused("set endurance 5")


def test_an_item_added_by_hand_has_its_kind(paper):
    player = paper("lone-wolf").do("add healing-potion", "add Odd Stone", "add Flail as weapon", "add Ring as special")
    assert (player.chart["backpack"], player.chart["wielded"]) == (["Healing Potion", "Odd Stone"], "Flail")
    assert player.do("remove stone").chart["special"] == ["Ring"]


def test_learn_and_forget(paper):
    player = paper("lone-wolf").do("learn weaponskill short sword", "learn sixth_sense")
    assert player.chart["disciplines"] == ["Weaponskill (Short Sword)", "Sixth Sense"]
    assert player.do("forget weaponskill").chart["disciplines"] == ["Sixth Sense"]


def test_goto_drops_what_is_pending_and_is_on_the_record(scene):
    player = scene("do = [{ roll = true }]")
    before = player.reply["record"]["by_hand"]
    assert (player.do("goto 8").open, player.reply["record"]["by_hand"]) == ([1], before + 1)


def test_enemies_join_a_fight_and_a_bonus_lasts_for_it(paper):
    player = paper("lone-wolf", items=["Axe"]).do("enemy 15 10 Imp", "enemy 12 10 Imp", "bonus -1")
    assert (player.ratio, player.do("dice 0 0", "fight").ratio) == (-1, 2)
    player.refused("turn 40")
    assert player.do("fight", "turn 40", "enemy 15 1 Imp").ratio == 0


@pytest.mark.parametrize(
    "command",
    [
        *("xyzzy", "fight", "use Healing Potion", "dice 10", "dice x", "learn Juggling", "set luck 3", "set gold 51"),
        *("set gold -1", "set endurance 26", "enemy strong Troll", "enemy 5 0 Ghost", "bonus 2", "goto -1", "end soon"),
    ],
)
def test_nonsense_is_refused(paper, command):
    assert paper("lone-wolf").refused(command)


def test_a_by_hand_book_lets_the_player_roll_and_test_until_the_first_round(scene):
    section = 'do = [{ fight = [{ name = "Orc", skill = 9, health = 12 }] }]'
    player = scene(section, "fighting-fantasy", "by_hand = true")
    assert {"roll", "roll 1", "test luck", "fight", "turn 8"} <= set(player.can)
    assert player.do("roll", "test luck").score("luck") == (8, 9)
    assert "fight first" in player.do("dice 3 3 3 3", "fight").refused("roll")
    assert player.do("evade", "roll").open == [8, 9]


def test_a_hero_beaten_in_a_by_hand_book_can_be_saved_and_loaded(scene):
    section = 'do = [{ fight = { foes = [{ name = "Ox", skill = 40, health = 9 }], lethal = false } }]'
    player = scene(section, head="by_hand = true").do("dice 1", "fight", "save beaten", "load beaten")
    assert (player.status, player.health) == ("playing", 0)


def test_a_by_hand_dead_end_is_named_by_the_player(scene):
    assert scene("choices = []", head="by_hand = true").do("end won").status == "won"


def test_a_by_hand_death_beside_a_puzzle_is_only_for_those_who_cannot_answer(scene):
    riddle = 'ending = "death"\nchoices = [{ to = 8, answer = true }]\n'
    riddle += 'options = [{ text = "Answer", do = [{ ask = true }] }]'
    assert scene(riddle, head="by_hand = true").do("answer 8", "turn 8").section == 8
    assert scene(riddle, head="by_hand = true").do("end dead").status == "dead"


def test_under_a_books_own_rules_limits_only_warn(scene):
    player = scene("", head="by_hand = true\nown_rules = true", items=["Axe", "Mace"], disciplines=["Flying"])
    assert "usual limit" in player.do("add Sword").events
    assert (len(player.items), player.chart["disciplines"]) == (3, ["Flying"])


def test_own_dice_are_asked_for_and_fighting_on_stops_when_they_run_out():
    player = Player(api.paper("proteus", seed=1)).do("ways own-dice", "dice 3 3 3 3", "roll", "start", "enemy 9 9 Imp")
    assert "2 dice" in player.do("dice 1 1").refused("fight")
    assert player.do("dice 6 6 1 1 6 6 1", "fight all").foes == [5]


def test_undo_cannot_change_a_throw(paper):
    player = paper("lone-wolf").do("dice 7")
    first = [player.do("roll").events for _ in range(6)]
    player.do(*["undo"] * 6)
    assert [player.do("roll").events for _ in range(6)] == first
    assert first[0] == "You roll 7."
