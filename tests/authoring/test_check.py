import pytest

from turnto.authoring.check import check_file

WIN = '\n[sections.9]\nending = "victory"\n'
ON = "choices = [{ to = 9 }]\n"
RAT = 'foes = [{ name = "Rat", skill = 5, health = 4 }]'


@pytest.fixture
def faults(write_book):
    def check(section, head="", rest=WIN):
        return check_file(write_book(f"[sections.2]\n{section}{rest}", head=head)).faults

    return check


def spans(first, second, roll="true"):
    choices = f'{{ to = 9, if = {{ roll = "{first}" }} }}, {{ to = 1, if = {{ roll = "{second}" }} }}'
    return f"do = [{{ roll = {roll} }}]\nchoices = [{choices}]"


def needing(condition):
    return f"choices = [{{ to = 9, if = {{ {condition} }} }}]"


def doing(step):
    return f"{ON}do = [{{ {step} }}]"


@pytest.mark.parametrize(
    ("section", "words"),
    [
        ("choices = [{ to = 9 }, { to = 7 }]", "leads to 7, which is missing"),
        (spans("0-3", "5-9"), "roll of 4 opens no choice"),
        (spans("0-5", "5-9"), "roll of 5 opens both 9 and 1"),
        (spans("0-4", "5-9", "{ zero_is_ten = true }"), "roll of 10 opens no choice"),
        (spans("0-4", "5-9", '{ bonuses = [{ add = -1, if = { rank = "Doan" } }] }'), "roll of -1 opens no choice"),
        (needing('has = "Key"'), "‘Key’ is tested but never given"),
        (needing('flag = "warned"'), "‘warned’ is tested but never set"),
        (needing('discipline = "Huntin"'), "Did you mean `Hunting`?"),
        (needing('rank = "King"'), "‘King’ is not in these rules"),
        (needing("lucky = true"), "nothing here makes a test"),
        (needing("roll = 3"), "‘roll’ is used, but nothing here sets it"),
        (needing("above = { days = 1 }"), "‘days’ is used"),
        (doing("change = { endurence = 1 }"), "Did you mean `endurance`?"),
        (doing('restore = "luck"'), "‘luck’ is not in these rules"),
        (doing("set = { meals = 0 }"), "‘meals’ already has a meaning"),
        (doing('roll = { as = "gold" }'), "‘gold’ already has a meaning"),
        (doing('lose = "Key"'), "‘Key’ is lost but never given"),
        (doing('reclaim = "gaol"'), "never filled"),
        (doing("fight = true"), "no foes"),
        (doing(f"fight = {{ {RAT}, evade_after = 1 }}"), 'can end as "evaded"'),
        (doing(f'fight = {{ {RAT}, modifiers = [{{ immune = "Mindblst" }}] }}'), "Did you mean `Mindblast`?"),
        (doing(f"fight = {{ {RAT}, modifiers = [{{ if = {{ above = {{ wounds = 1 }} }} }}] }}"), "health or wounds"),
        (doing(f'fight = {{ {RAT}, modifiers = [{{ skill = "-wounds" }}] }}'), "health or wounds"),
        (doing("ask = { until_right = true }"), "no choice is the answer"),
        (doing('giv = "Rope"'), "Did you mean `give`?"),
        ('choices = [{ to = 9, after = "lost" }]', "no fight here can end so"),
        ("choices = [{ to = 9, answer = true }]", "nothing here asks"),
        ("do = [{ ask = 5 }]\nchoices = [{ to = 9, answer = true }]", "answer 9 cannot be given"),
        ("choices = [{ to = 9, do = [{ roll = true }] }]", "needs the player"),
        (ON + 'passages.sky = { if = { rank = "Doan" } }', "never shown"),
        (ON + 'text = "{sky}{sea}"\npassages.sky = { if = { rank = "Doan" } }', "no such passage"),
    ],
)
def test_an_error_comes_with_its_section(faults, section, words):
    [fault] = faults(section)
    assert (fault.section, fault.is_error) == (2, True)
    assert words in fault.message


@pytest.mark.parametrize(
    ("head", "words"),
    [
        ("start = 5", "starts at section 5"),
        ("hero.kit = [{ meal = true }]", "needs the player"),
        ("hero.plus = { luck = 3 }", "‘luck’ is not in these rules"),
        ('pages = [{ title = "Map", pictures = [{ file = "map.png" }] }]', "map.png is not in the book's folder"),
    ],
)
def test_a_fault_of_the_whole_book(faults, head, words):
    [fault] = faults(ON, head)
    assert (fault.section, words in fault.message) == (None, True)


def test_what_is_inherited_or_counted_is_no_fault(faults):
    section = 'choices = [{ to = 8 }, { to = 9, if = { has = "Key", flag = "met", below = { days = 1 } } }]\n'
    section += '[sections.8]\nending = "death"'
    assert faults(section, 'inherits = ["Key", "met"]\ncounters = "days"') == []


def test_every_fault_is_reported_at_once(faults):
    section = 'txet = "A hall."\nchoices = [{ to = 3, iff = { has = "Key" } }, { to = 4 }, { to = 7, pay = -1 }]'
    rest = '\n[sections.3]\n[sections.4]\nending = "death"\nchoices = [{ to = 1 }]' + WIN
    found = [str(fault) for fault in faults(section, rest=rest)]
    expected = [
        ("error: book", "No victory can be reached"),
        *(("error: section 2", words) for words in ("`text`?", "`if`?", "pay", "‘Key’ is tested", "leads to 7")),
        ("error: section 3", "no way on"),
        ("warning: section 4", "its choices never open"),
        ("warning: section 9", "cannot be reached"),
    ]
    assert len(found) == len(expected)
    for start, words in expected:
        assert any(line.startswith(start) and words in line for line in found), words


@pytest.mark.parametrize(
    ("first", "second", "ambiguous"),
    [
        ("pay = 2", "pay = 0", True),
        ('if = { has = "Rope" }, do = [{ lose = "Rope" }]', "pay = 2", True),
        ("pay = 2", "if = { at_most = { gold = 2 } }", True),
        ("pay = 2, forced = true", "always = true", True),
        ('pay = 2, if = { has = "Rope" }', 'if = { not = { has = "Rope", flag = "met" } }', True),
        ('if = { has = "Rope" }', 'if = { flag = "met" }', False),
        ("pay = 2", "if = { below = { gold = 2 } }", False),
        ("pay = 2, forced = true", "pay = 0", False),
        ('pay = 2, if = { has = "Rope" }', 'if = { lacks = "Rope" }', False),
        ('pay = 2, if = { flag = "met", has = "Rope" }', 'if = { not = { flag = "met" } }', False),
        (
            'pay = 2, if = { any = [{ has = "Rope" }, { flag = "met" }] }',
            'if = { lacks = "Rope", not = { flag = "met" } }',
            False,
        ),
        ('pay = 2, if = { roll = "0-4" }', 'if = { roll = "5-9" }', False),
        ('pay = 2, after = "evaded"', "pay = 0", False),
    ],
)
def test_two_choices_that_one_turn_could_mean(faults, first, second, ambiguous):
    found = faults(f"choices = [{{ to = 9, {first} }}, {{ to = 9, {second} }}]", 'inherits = ["Rope", "met"]')
    assert [fault.is_error for fault in found if "`turn 9`" in fault.message] == [False] * ambiguous


def test_a_by_hand_books_faults_only_warn(faults):
    assert {fault.is_error for fault in faults("choices = [{ to = 7 }]", "by_hand = true")} == {False}


def test_the_report_as_json(write_book):
    report = check_file(write_book("[sections.2]\n" + doing(f"fight = {{ {RAT} }}") + WIN)).as_json()
    assert report == {
        "id": "tiny",
        "sections": 3,
        "errors": [],
        "warnings": [],
        "links": {"1": [2], "2": [9], "9": []},
        "enemies": {"2": [{"name": "Rat", "skill": 5, "health": 4}]},
    }


@pytest.mark.parametrize(
    ("section", "head", "words"),
    [
        ('choices = [{ to = 9, way = "up" }, { to = 1, way = ["up", "east"] }]', "", "to 9 and 1 both lead up"),
        (ON, 'places = { hall = "Hall" }', "names ‘hall’, but no section has that `place`"),
        (f'{ON}place = "celar"', 'places = { cellar = "Cellar" }', "not in `places`. Did you mean `cellar`?"),
    ],
)
def test_faults_that_would_spoil_the_plan(faults, section, head, words):
    assert any(words in fault.message for fault in faults(section, head))


def test_one_way_may_serve_two_choices_that_are_never_open_together(faults):
    north = '{{ to = {}, way = "north", if = {{ roll = "{}" }} }}'.format
    assert faults(f'place = "nook"\ndo = [{{ roll = true }}]\nchoices = [{north(9, "0-4")}, {north(1, "5-9")}]') == []
