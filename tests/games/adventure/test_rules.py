import pytest

from bunker_tui.engine.panels import Art
from tests.games.adventure.drafts import delta, do

FEED_THE_DOG = ("take key", "open chest", "take bone", "go east", "give bone dog")


def test_a_closed_container_hides_what_it_holds_and_carries_it_along(manor):
    do(manor, "take pin", "put pin bag", "close bag", "take bag", "go east")
    assert manor.view.inventory == ("bag",)
    assert do(manor, "take pin") == "not_here"
    do(manor, "open bag")
    assert manor.view.inventory == ("bag", "pin")


def test_a_key_shut_in_a_carried_bag_opens_nothing(manor):
    do(manor, "take key", "put key bag", "close bag", "take bag")
    assert do(manor, "go north") == do(manor, "unlock door") == "way_locked"
    assert do(manor, "unlock chest") == "no_key"
    assert do(manor, "open bag", "unlock chest", "go north") is None


def test_an_exit_once_unlocked_needs_no_key_either_way(manor):
    do(manor, "take key", "go north")
    assert manor.text.startswith("You unlock the way with the key.\nStudy")
    assert do(manor, "drop key", "go south", "go north") is None


def test_a_hidden_exit_and_thing_appear_when_their_condition_holds(manor):
    assert "down" not in manor.view.exits and "coin" not in manor.view.seen
    assert manor.type("push the rug") == "It slides.\nNoted: There is a trapdoor."
    assert manor.type("push the rug") == "It slides."
    assert "coin" in manor.view.seen
    assert manor.type("down").startswith("You duck.\nCellar")


def test_a_blocked_exit_says_why_until_its_condition_holds(manor):
    assert manor.type("up") == "Too cold up there."
    manor.type("wear coat", "up")
    assert manor.view.room == "attic"
    assert manor.type("x sky") == "Grey."


def test_a_room_is_described_by_its_state(manor):
    assert "Mud." in manor.type("east", "use pump", "look")
    assert delta(manor)["room_states"] == {"garden": "wet"}


def test_art_keeps_its_leading_spaces(manor):
    room = manor.session.world.presenter.panels(manor.view)[0]
    assert room.blocks[0] == Art("   /\\\n  /  \\")


def test_a_character_follows_only_while_their_condition_holds(manor):
    assert "Rex" not in manor.type("east", "west")
    do(manor, *FEED_THE_DOG, "go west")
    assert manor.text.endswith("Rex comes with you.")
    assert delta(manor)["character_places"] == {"dog": "hall"}


def test_a_character_who_has_left_takes_their_things_and_no_longer_hears(manor):
    do(manor, "say insult")
    assert "hat" not in manor.view.seen
    assert do(manor, "say praise") == "nobody_hears"
    assert do(manor, "go east", "say praise") is None
    assert "Cook: Oh, hush." in manor.text


def test_a_character_may_be_heard_from_any_room(play, draft):
    game = play(draft.replace("trust = 1\n", "trust = 1\nheard = {}\n").folder)
    assert do(game, "take key", "go north", "say praise") is None
    assert do(game, "examine hat") == "not_here"


def test_trust_gates_a_rule_and_stays_within_its_bounds(manor):
    assert manor.type("may I borrow your hat").endswith("I hardly know you.")
    assert manor.type("what lovely soup").endswith("Cook trusts you more.")
    assert "trusts" not in manor.type("what lovely soup")
    assert manor.type("may I borrow your hat").endswith("You now have the hat.")
    do(manor, "say insult", "go east", "say insult cook", "say insult cook")
    assert delta(manor)["trust"] == {"cook": 0}


def test_wordings_go_round_again_without_the_first(manor):
    said = [do(manor, "say praise") or manor.text.split("\n")[0] for _ in range(4)]
    assert said == ["Cook: Oh, hush.", "Cook: Again?", "Cook: Enough.", "Cook: Again?"]
    assert manor.type("tell me more").endswith("It is the butter.")


def test_a_counter_stops_at_its_maximum(manor):
    do(manor, *["ring bell"] * 5)
    assert delta(manor) == {"counters": {"rings": 3}}


def test_every_turn_rules_run_in_order_and_only_after_an_accepted_action(play, draft):
    draft.add('[[rule]]\nevery_turn = true\ncount.rings = 1\nsay = "Tick."')
    draft.add('[[rule]]\nevery_turn = true\nwhen.counter.rings = 2\nreset = "rings"\nsay = "Tock."')
    game = play(draft.folder)
    assert game.type("take pin") == "You take the pin.\nTick."
    assert game.type("take pin") == "You already have the pin."
    assert game.type("drop pin") == "You put down the pin.\nTick.\nTock."
    assert delta(game) == {}


def test_an_every_turn_rule_can_end_the_game(manor):
    do(manor, *["ring bell"] * 3, *FEED_THE_DOG)
    assert (manor.ending, manor.view.over) == ("fame", True)
    assert manor.text.endswith("They all come.\nThe end: Fame")


def test_the_first_rule_that_holds_wins_and_may_refuse(play, draft):
    draft.add(
        '[[rule]]\non = { verb = "take", target = "pin" }\nwhen.not_flags = "rug_moved"\n'
        'refuse = true\nsay = "Not yet."\n'
        '[[rule]]\non = { verb = "take", target = "pin" }\nsay = "It rolls away."'
    )
    game = play(draft.folder)
    assert (do(game, "take pin"), game.text) == ("refused_by_rule", "Not yet.")
    assert (do(game, "push rug", "take pin"), game.text) == (None, "It rolls away.")
    assert game.view.inventory == ()


def test_a_rule_that_comes_after_needs_the_action_to_succeed(play, draft):
    draft.add('[[rule]]\non = { verb = "open", target = "chest" }\nafter = true\nset = "fed"')
    game = play(draft.folder)
    assert (do(game, "open chest"), game.flags) == ("is_locked", set())
    assert (do(game, "take key", "open chest"), game.flags) == (None, {"fed"})


def test_no_rule_puts_a_thing_inside_itself(play, draft):
    draft.add('[[rule]]\non = { verb = "sing" }\nmove = { bag = "chest", chest = "bag" }')
    game = play(draft.folder)
    do(game, "sing")
    assert delta(game) == {"moved": {"bag": "chest"}}


@pytest.mark.parametrize(
    ("condition", "making_it_hold"),
    [
        ('flags = "rug_moved"', "push rug"),
        ('room = ["garden", "attic"]', "go east"),
        ('visited = "garden"', "go east, go west"),
        ('carrying = "key"', "take bag, take key, put key bag"),
        ('here = "dog"', "go east"),
        ('at.pin = ["bag", "table"]', "take pin, put pin table"),
        ('state.bag = "closed"', "close bag"),
        ('unlocked = "study.south"', "take key, unlock door"),
        ("counter.rings = { min = 2, max = 2 }", "ring bell, ring bell"),
        ("trust.cook = { max = 0 }", "say insult"),
        ('any = [{ flags = "fed" }, { carrying = "pin" }]', "take pin"),
        ('not.here = "cook"', "say insult"),
    ],
)
def test_each_kind_of_condition(play, draft, condition, making_it_hold):
    draft.add(f'[[rule]]\non.verb = "sing"\nwhen = {{ {condition} }}\nsay = "It holds."')
    game = play(draft.folder)
    assert game.type("sing") != "It holds."
    do(game, *making_it_hold.split(", "))
    assert game.type("sing") == "It holds."


def test_a_question_takes_a_yes_or_a_no_and_then_lapses(manor):
    assert manor.type("sleep") == "Cook: Turning in?"
    assert manor.ask == "confirm"
    assert "Time passes." in manor.type("no")
    manor.type("sleep", "take pin", "yes")
    assert manor.ending is None
    manor.type("sleep", "yes")
    assert manor.ending == "bed"


def test_a_typed_line_asks_before_an_ending_that_needs_confirming(manor):
    assert "Really retire?" in manor.type("I shall go to bed for ever")
    manor.type("no")
    assert (manor.ending, manor.view.turn) == (None, 0)


def test_every_field_of_the_state_survives_a_round_trip(manor):
    rules, game = manor.session.world.rules, manor.session.match
    assert rules.delta(game.state) == {}
    actions = ("push rug", "say praise", "ring bell", "wear coat", *FEED_THE_DOG, "use pump")
    for action in (*actions, "go west", "unlock door", "say retire"):
        assert do(manor, action) is None
        assert rules.restore(rules.delta(game.state), game.setup) == game.state
    assert delta(manor) == {
        "discovered": ["garden"],
        "flags": ["fed", "rug_moved"],
        "inventory": ["key"],
        "unlocked": ["hall.north", "study.south"],
        "ending": "bed",
        "over": True,
        "moved": {"bone": "nowhere", "coat": "worn"},
        "thing_states": {"chest": "open"},
        "room_states": {"garden": "wet"},
        "character_places": {"dog": "hall"},
        "trust": {"cook": 2},
        "counters": {"rings": 1},
    }
