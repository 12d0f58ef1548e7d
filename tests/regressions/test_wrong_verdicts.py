"""`bunker check` tells the truth about a player who types."""

import json
from functools import partial

import pytest

from bunker_tui.cli.main import main
from bunker_tui.games.adventure import rulebook
from bunker_tui.games.adventure.solver import diagrams, proof
from tests.games.adventure.solver.cottage import ANN, cottage
from tests.games.adventure.solver.large_worlds import fuses, gossip, written

PIT = """
rooms.hall.exits.down = "pit"
rooms.pit = { name = "Pit", description = "Sheer." }
things.wall = { name = "wall", description = "Wet.", in = "pit" }
things.rope = { name = "rope", description = "Long.", in = "pit" }
"""


@pytest.fixture
def checked(capsys):
    def run(folder):
        status = main(["check", str(folder), "--json"])
        return status, json.loads(capsys.readouterr().out)

    return run


def way_out(trigger):
    return f'[[rule]]\non = {trigger}\nwhen.room = "pit"\nmove.player = "hall"\n'


UNTYPEABLE = {
    "another verb has its word": ('verbs.kneel.phrases = ["pray"]', '{ verb = "pray" }'),
    "the program has its word": ('verbs.save.target = "none"', '{ verb = "save" }'),
    "an intent has no examples": (
        f"intents.beg.label = '?'\n{ANN}heard = {{}}",
        '{ intent = "beg" }',
    ),
}


@pytest.mark.parametrize(("words", "trigger"), UNTYPEABLE.values(), ids=UNTYPEABLE)
def test_a_way_out_that_cannot_be_typed_is_no_way_out(tmp_path, checked, words, trigger):
    status, report = checked(cottage(tmp_path, f"{PIT}{words}\n{way_out(trigger)}"))
    assert status == 1 and report["dead_ends"]
    messages = [problem["message"] for problem in report["problems"]]
    assert messages[0].endswith('The shortest way there: "down"')
    assert "Nothing typed is read as" in messages[1]


def test_a_second_object_counts_even_where_the_verb_asks_for_none(tmp_path, checked, play):
    rule = way_out('{ verb = "climb", target = "wall", second = "rope" }')
    assert checked(cottage(tmp_path, PIT + rule))[0] == 0
    game = play(tmp_path)
    game.type("down", "climb wall with rope")
    assert game.view.room == "hall"


def test_a_dead_end_that_takes_a_needless_second_object_is_found(tmp_path, checked):
    rule = (
        'rule = [{ on = { verb = "eat", target = "key", second = "doll" }, move.key = "nowhere" }]'
    )
    status, report = checked(cottage(tmp_path, rule))
    assert status == 1 and report["problems"][0]["message"].endswith('"eat the key with the doll"')


def invitation(when=""):
    return f"""
    intents.accept.label = "?"
    flags.asked = {{}}
    {ANN}
    [[rule]]
    on = {{ verb = "talk", target = "ann" }}
    when = {{ {when} }}
    set = "asked"
    say = "Ann: Shall I see you out?"
    ask.yes = {{ intent = "accept", target = "ann" }}
    [[rule]]
    on = {{ intent = "accept" }}
    end = "out"
    """


def test_an_intent_that_only_a_yes_gives_is_reached_by_asking_first(tmp_path, checked, play):
    status, report = checked(cottage(tmp_path, invitation(), without=["rule"]))
    assert (status, report["endings"]) == (0, {"out": ["talk to Ann", "yes"]})
    game = play(tmp_path)
    for _ in range(2):
        game.type(game.type("hint", "hint", "hint").partition("Type: ")[2])
    assert game.ending == "out"


def test_a_question_that_is_asked_once_and_can_lapse_is_a_dead_end(tmp_path, checked):
    status, report = checked(cottage(tmp_path, invitation('not_flags = "asked"'), without=["rule"]))
    assert status == 1 and 'there: "talk to Ann", "' in report["problems"][0]["message"]


def test_a_dead_end_is_found_among_many_every_turn_rules(tmp_path, checked):
    status, report = checked(written(tmp_path, fuses(16, trap=True)))
    assert (status, report["complete"], report["dead_ends"]) == (1, True, 2**16)


def test_a_search_cut_short_does_not_exit_0(tmp_path, checked, monkeypatch):
    monkeypatch.setattr(proof, "SEARCH_WORK", 50)
    status, report = checked(cottage(tmp_path))
    assert (status, report["ok"], report["complete"]) == (1, False, False)


LARGE = {
    "every-turn rules that run once": (fuses, diagrams.Forest, "node"),
    "every-turn rules that keep running": (partial(fuses, once=False), diagrams.Forest, "node"),
    "intents with a rule each": (gossip, rulebook, "verbs_of"),
}


@pytest.mark.parametrize(("world", "owner", "step"), LARGE.values(), ids=LARGE)
def test_the_work_goes_in_step_with_the_size(tmp_path, checked, monkeypatch, world, owner, step):
    """Counted in nodes of diagrams made, or in triggers compared."""
    original, work = getattr(owner, step), []

    def counted(*args):
        work[-1] += 1
        return original(*args)

    monkeypatch.setattr(owner, step, counted)
    for count in (20, 40):
        work.append(0)
        status, report = checked(written(tmp_path, world(count)))
        assert status == 0 and report["complete"]
    assert work[1] < 3 * work[0]


def test_a_thing_cannot_be_put_where_it_already_is(tmp_path, play):
    bag = 'things.bag = { name = "bag", description = "", in = "player", holds = "in" }'
    game = play(cottage(tmp_path, bag))
    game.type("take doll", "put doll in bag")
    assert game.type("put doll in bag") == "The doll is already in the bag."
