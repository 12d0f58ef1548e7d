"""The mistakes that new authors make are each met with the way to mend them."""

import pytest

from bunker_tui.authoring.check import check
from tests.games.adventure.solver.cottage import ANN, cottage

PUSH = 'on = { verb = "push", target = "gate" }, say = "Creak."'
LOCKED = 'rooms.hall.exits.north = { to = "attic", locked = true'
SHED = 'rooms.shed = { name = "Shed", description = "Tin.", exits.east = "hall" }'
BOX = """
things.key.in = "box"
[things.box]
name = "box"
description = "Oak."
in = "hall"
holds = "in"
"""

MISTAKES = [
    ("things.key.takeable = true", "things.key.takeable", 'Did you mean "portable"?'),
    ('rooms.attic.exits.n = "hall"', "rooms.attic.exits.n", 'Did you mean "north"?'),
    ('things.key.in = "inventory"', "things.key.in", 'Did you mean "player"?'),
    ('things.key.in = "gate"', "things.key.in", 'needs holds = "in"'),
    ('rule = [{ on.verb = "pick up" }]', "rule[1].on.verb", 'Did you mean "take"?'),
    ('rule = [{ on.verb = "wind up" }]', "rule[1].on.verb", "[verbs.wind_up]"),
    ('rule = [{ on = "push gate" }]', "rule[1].on", "Known keys: verb, target"),
    (f'rule = [{{ {PUSH}, when.has = "key" }}]', "rule[1].when.has", '"carrying"?'),
    (f'rule = [{{ {PUSH}, when.flags = "!x" }}]', "rule[1].when.flags", 'not_flags = "x"'),
    (f'{LOCKED}, key = "key" }}', "rooms.attic", 'can never get. It starts in "attic".'),
    (f"{LOCKED} }}", "rooms.attic", 'a rule with unlock = "hall.north"'),
    (SHED, "rooms.shed", "No exit leads here"),
    ("things.key.portable = false", "rule[1]", "lacks portable = true"),
    ('rule = [{ on = { verb = "take", target = "key" }, say = "Ha." }]', "rule[2]", "after = true"),
    (f'flags.x = {{}}\nrule = [{{ {PUSH}, when.flags = "x" }}]', "rule[1]", '"x", which is never'),
    (f'rule = [{{ {PUSH}, when.at.gate = "hall" }}]', "rule[1]", '"gate" to be in "hall"'),
    (f"counters.n.max = 2\nrule = [{{ {PUSH}, when.counter.n = 1 }}]", "rule[1]", "at least 1"),
    (
        'rule = [{ on = { verb = "go", target = "north" }, when.room = "hall", say = "Up." }]',
        "rule[1]",
        "the room walked into",
    ),
    ('things.doll.name = "A doll"', "things.doll.name", '"the A doll"'),
    ('things.cup = { name = "cup", description = "Tin." }', "things.cup", "This is nowhere"),
    ('characters.bo = { name = "Bo", description = "Shy." }', "characters.bo", "This is nowhere"),
    ("things.gate.wearable = true", "things.gate.wearable", "Add portable = true"),
    ("intents.hail = {}", "intents.hail", "Nobody has an answer"),
    (f'rule = [{{ id = "leave", {PUSH} }}]', "rule[2].id", "Rename one"),
    (f'{BOX}states = ["locked", "closed", "open"]', "rule[1]", "locked, and has no key"),
    (f'{BOX}states = ["locked", "closed", "open"]\nkey = "key"', "rule[1]", 'Its key is "key"'),
    (f'{BOX}states = ["closed", "opened"]', "rule[1]", 'lacks the state "open"'),
    (
        f'rule = [{{ on.verb = "open", on.target = "box" }}]{BOX}states = ["closed", "open"]',
        "rule[2]",
        "stopped by rule[1] of world.toml, which lacks after = true",
    ),
    (
        'rule = [{ id = "dust", on = { verb = "go", target = "attic" }, say = "Dust." }]',
        "rooms.attic",
        'stopped by the rule "dust", which lacks after = true',
    ),
    ('rule = [{ id = "shut", on.verb = "open" }]', "rule[2]", 'comes first: the rule "shut"'),
    (
        f'rule = [{{ on = {{ verb = "give", target = "ann", second = "doll" }} }}]{ANN}',
        "rule[1].on.target",
        "the thing that is offered",
    ),
    (
        'rooms.hall.exits.east = { to = "porch", door = "gate" }',
        "rooms.hall.exits.east.door",
        'also_in = "hall"',
    ),
    (f'{ANN}replies.other = "ANN : No."', "characters.ann.replies.other", 'Write "Ann:"'),
]


@pytest.mark.parametrize(("more", "where", "advice"), MISTAKES)
def test_a_mistake_is_told_with_its_remedy(tmp_path, more, where, advice):
    problems = check(cottage(tmp_path, more)).problems
    assert advice in {problem.where: problem.message for problem in problems}[where]


def test_the_slip_comes_before_all_that_follows_from_it(tmp_path):
    more = f"""
    flags.oiled = {{}}
    {LOCKED} }}
    [[rule]]
    on = {{ verb = "push", target = "gate" }}
    when = {{ flags = "oiled" }}
    unlock = "hall.north"
    [[rule]]
    on = {{ verb = "hug", target = "doll" }}
    when = {{ at.gate = "hall" }}
    set = "oiled"
    """
    found = [problem.where for problem in check(cottage(tmp_path, more)).problems]
    assert found == ["rule[2]", "rule[1]", "rooms.attic", "rule[3]", "endings.out"]


def test_a_forgotten_way_back_is_named_in_a_game_that_it_makes_unwinnable(tmp_path):
    more = 'rooms.hall.exits.east = { to = "porch", locked = true, key = "key" }'
    report = check(cottage(tmp_path, more, without=["rooms.attic.exits"]))
    found = {problem.where: problem.message for problem in report.problems}
    assert "never brought back" in found["rooms.porch"]
    assert 'no way back from "attic"' in found["rooms.hall.exits.north"]


def test_files_that_look_like_part_of_the_world_and_are_not_read_are_named(tmp_path):
    for name in ("more.toml.txt", "rooms/shed.toml", "old/world.toml", ".git/config.toml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    report = check(cottage(tmp_path))
    assert report.ok and [problem.file for problem in report.problems] == ["more.toml.txt", "rooms"]


def test_a_faulty_header_hides_no_other_fault(tmp_path):
    report = check(cottage(tmp_path, 'world.id = "My World"\nthings.key.in = "atic"'))
    assert [problem.where for problem in report.problems] == ["world.id", "things.key.in"]
