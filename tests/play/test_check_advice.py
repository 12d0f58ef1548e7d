"""The mistakes that new authors make are each met with the way to mend them."""

import pytest

from bunker_tui.play.check import check
from tests.games.adventure.solver.cottage import cottage

PUSH = 'on = { verb = "push", target = "gate" }, say = "Creak."'
LOCKED = 'rooms.hall.exits.north = { to = "attic", locked = true'
SHED = 'rooms.shed = { name = "Shed", description = "Tin.", exits.east = "hall" }'

MISTAKES = [
    ("things.key.takeable = true", "things.key.takeable", 'Did you mean "portable"?'),
    ('rooms.attic.exits.n = "hall"', "rooms.attic.exits.n", 'Did you mean "north"?'),
    ('things.key.in = "inventory"', "things.key.in", 'Did you mean "player"?'),
    ('things.key.in = "gate"', "things.key.in", 'has holds = "in"'),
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
    (f"counters.n.max = 2\nrule = [{{ {PUSH}, when.counter.n = 1 }}]", "rule[1]", 'counter "n"'),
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
]


@pytest.mark.parametrize(("more", "where", "advice"), MISTAKES)
def test_a_mistake_is_told_with_its_remedy(tmp_path, more, where, advice):
    problems = check(cottage(tmp_path, more)).problems
    assert advice in {problem.where: problem.message for problem in problems}[where]


def test_a_faulty_header_hides_no_other_fault(tmp_path):
    report = check(cottage(tmp_path, 'world.id = "My World"\nthings.key.in = "atic"'))
    assert [problem.where for problem in report.problems] == ["world.id", "things.key.in"]
