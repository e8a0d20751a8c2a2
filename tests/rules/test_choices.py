import pytest

RAT = '{ name = "Rat", skill = 15, health = 30 }'


def test_reason_and_hidden(scene):
    first = '{ to = 8, if = { has = "Key" }, reason = "It is locked." }'
    player = scene(f'choices = [{first}, {{ to = 9, if = {{ has = "Key" }}, hidden = true }}]')
    assert [(action["command"], action["reason"]) for action in player.reply["actions"]] == [
        ("turn 8", "It is locked.")
    ]
    assert player.do("add Key").open == [8, 9]


def test_pay_and_do(scene):
    player = scene('choices = [{ to = 8, pay = 5, do = [{ give = "Rope" }] }]', gold=4)
    assert player.refused("turn 8") == "Needs 5 Gold Crowns."
    assert (player.do("set gold 6", "turn 8").gold, player.items) == (1, ["Rope"])


def test_a_gift_on_leaving_that_does_not_fit_comes_along(scene):
    player = scene('choices = [{ to = 8, do = [{ give = "Sword" }] }]', items=["Axe", "Mace"])
    assert player.do("turn 8", "drop axe", "take sword").items == ["Mace", "Sword"]


def test_a_forced_choice_shuts_later_ones_but_for_always(scene):
    player = scene('choices = [{ to = 8, if = { has = "Key" }, forced = true }, { to = 9 }, { to = 1, always = true }]')
    assert (player.open, player.do("add Key").open) == ([1, 9], [1, 8])


@pytest.mark.parametrize(("step", "command"), [("roll = true", "roll"), (f"fight = [{RAT}]", "fight")])
def test_instead_is_open_until_the_thing_has_begun(scene, step, command):
    section = f"do = [{{ {step} }}]\nchoices = [{{ to = 8, instead = true }}, {{ to = 9 }}]"
    player = scene(section)
    assert player.open == [8]
    assert "Too late" in player.do("dice 5", command).refused("turn 8")
    assert "sends you to 8" in scene(section.replace("instead", "forced = true, instead")).refused(command)


def test_a_link_to_nowhere_is_shut(scene):
    assert "no section 77" in scene("choices = [{ to = 77 }]").refused("turn 77")


def test_healing_comes_on_leaving_a_section_with_no_fight(scene):
    hero = {"disciplines": ["Healing"], "endurance": (10, 25), "items": ["Axe"]}
    player = scene(f"do = [{{ fight = [{RAT}] }}]", **hero).do("dice 0 0 0", "fight all")
    assert (player.do("turn 8").health, player.do("turn 1").health, player.do("goto 8").health) == (10, 11, 11)


def test_an_option_with_a_condition_a_reason_and_once(scene):
    option = (
        '{ text = "Dig", if = { has = "Pick" }, reason = "Too hard.", once = true, do = [{ change = { gold = 2 } }] }'
    )
    player = scene(f"options = [{option}]")
    assert player.refused("choose 1") == "Too hard."
    player.do("add Pick", "choose 1").refused("choose 1")
    assert player.do("goto 2", "choose 1").gold == 4


def test_an_option_is_taken_by_its_first_steps_key(scene):
    steps = (
        '[{ bet = true }, { roll = true }, { if = { roll = "5-9" }, change = { gold = { of = "bet", times = 2 } } }]'
    )
    player = scene(f'options = [{{ text = "Context", do = {steps} }}]', gold=3).do("bet 2")
    assert player.open == []
    assert (player.do("dice 7", "roll").gold, player.open) == (5, [8, 9])


def test_an_options_fight_does_not_replace_the_one_that_waits(scene):
    option = '{ text = "Kick the cat", do = [{ fight = [{ name = "Cat", skill = 1, health = 1 }] }] }'
    player = scene(f"do = [{{ fight = [{RAT}] }}]\noptions = [{option}]", items=["Axe"])
    assert player.do("choose 1").foes == [30]
    assert (player.do("dice 0 0 0", "fight all").foes, player.open) == ([1], [])
