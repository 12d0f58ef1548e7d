import pytest

from bunker_tui.games.adventure.defaults import standard
from tests.games.adventure.drafts import delta, do

# The last action of each is refused, for this reason.
REFUSALS = {
    "yodel": "unknown_verb",
    "take": "needs_target",
    "take pin, put pin": "needs_second",
    "take ghost": "not_here",
    "take bone": "not_here",
    "take coin": "not_here",
    "take pump": "not_here",
    "go east, take pin": "elsewhere",
    "go west": "no_way",
    "go down": "no_way",
    "go cellar": "no_way",
    "push rug, go down, go up": "no_exits",
    "go hall": "already_there",
    "go north": "way_locked",
    "open door": "way_locked",
    "enter door": "way_locked",
    "go up": "way_blocked",
    "lock door": "already_locked",
    "take pin, unlock door pin": "wrong_key",
    "take key, unlock door, close door": "way_stays_open",
    "take pin, take pin": "already_held",
    "take table": "fixed_in_place",
    "take cook": "is_a_character",
    "take hat": "belongs",
    "wear hat": "belongs",
    "drop pin": "not_held",
    "drop cook": "not_held",
    "put pin bag": "not_held",
    "give pin cook": "not_held",
    "take pin, put pin rug": "does_not_hold",
    "take pin, put pin cook": "does_not_hold",
    "take bag, put bag bag": "inside_itself",
    "take pin, put pin chest": "is_closed",
    "open bag": "already_open",
    "close chest": "already_closed",
    "open pin": "does_not_open",
    "close pin": "does_not_open",
    "open chest": "is_locked",
    "unlock chest": "no_key",
    "take pin, open chest pin": "wrong_key",
    "take key, unlock chest, unlock chest": "not_locked",
    "lock chest": "already_locked",
    "take key, open chest, lock chest": "close_first",
    "take key, open chest, put key chest, close chest, lock chest": "no_key",
    "lock bag": "has_no_lock",
    "unlock bag": "has_no_lock",
    "wear pin": "not_wearable",
    "wear coat, wear coat": "already_worn",
    "take coat, remove coat": "not_worn",
    "use pin": "no_use",
    "use pin rug": "no_use_together",
    "show pin rug": "not_a_character",
    "say praise rug": "not_a_character",
    "take pin, give pin rug": "not_a_character",
    "take pin, give pin cook": "not_wanted",
    "take key, go north, say praise": "nobody_hears",
    "say riddle": "unknown_intent",
    "say retire, look": "over",
}

# The last action of each says this, and leaves the state so.
RESULTS = {
    "look": ("Hall\nA hall.\nHere: Cook, rug, table, key,", {}),
    "look table": ("Bare.\nOn the table: the key.", {}),
    "examine chest": ("Heavy.", {}),
    "wait": ("Time passes.", {}),
    "exits": ("Exits: east, north, up.", {}),
    "inventory": ("Your hands are empty.", {}),
    "listen": ("A clock ticks.", {}),
    "ring rug": ("The rug does not ring.", {}),
    "talk cook": ("Cook is listening.", {}),
    "say other": ("Cook has nothing to say to that.", {}),
    "show pin": ("Cook: That is for winkles.", {}),
    "use pin cook": ("Cook: That is for winkles.", {}),
    "show coat cook": ("Cook has nothing to say about the coat.", {}),
    "take key": ("You take the key.", {"inventory": ["key"]}),
    "remove key": ("You take the key.", {"inventory": ["key"]}),
    "take pin, drop pin": ("You put down the pin.", {}),
    "take key, drop key": ("You put down the key.", {"moved": {"key": "hall"}}),
    "take pin, put pin bag": ("You put the pin in the bag.", {"moved": {"pin": "bag"}}),
    "take pin, put pin table": ("You put the pin on the table.", {"moved": {"pin": "table"}}),
    "close bag": ("You close the bag.", {"thing_states": {"bag": "closed"}}),
    "close bag, open bag": ("You open the bag.", {}),
    "wear coat": ("You take the coat.\nYou put on the coat.", {"moved": {"coat": "worn"}}),
    "take coat, use coat": ("You put on the coat.", {"moved": {"coat": "worn"}}),
    "wear coat, inventory": ("You are carrying the coat (worn).", {"moved": {"coat": "worn"}}),
    "wear coat, remove coat": ("You take off the coat.", {"inventory": ["coat"]}),
    "take key, use key chest": (
        "You unlock the chest with the key.",
        {"inventory": ["key"], "thing_states": {"chest": "closed"}},
    ),
    "take key, open chest": (
        "You unlock the chest with the key.\nYou open the chest.\nIn the chest: the bone.",
        {"inventory": ["key"], "thing_states": {"chest": "open"}},
    ),
    "take key, unlock chest, lock chest": ("You lock the chest", {"inventory": ["key"]}),
    "take key, use key door": (
        "You unlock the door with the key.",
        {"inventory": ["key"], "unlocked": ["hall.north", "study.south"]},
    ),
    "take key, unlock door, lock door": ("You lock the door", {"inventory": ["key"]}),
    "go east": ("Garden\nDust.\nPaw prints.", {"room": "garden", "discovered": ["garden"]}),
}


@pytest.mark.parametrize(("actions", "reason"), REFUSALS.items())
def test_a_refusal_gives_its_reason_and_costs_only_a_turn(manor, actions, reason):
    *first, last = actions.split(", ")
    assert do(manor, *first) is None
    before = delta(manor)
    assert do(manor, last) == reason
    assert (delta(manor), manor.view.turn) == (before, len(first) + 1)
    assert manor.text and "{" not in manor.text


@pytest.mark.parametrize(("actions", "result"), RESULTS.items())
def test_a_verb_has_its_usual_result(manor, actions, result):
    assert do(manor, *actions.split(", ")) is None
    assert manor.text.startswith(result[0])
    assert delta(manor) == result[1]


def test_every_standard_verb_answers_whatever_it_is_used_on(manor):
    rules, start = manor.session.world.rules, manor.session.match.state
    for verb in standard().verbs:
        for objects in ("", "pin", "cook", "door", "pin cook", "cook pin", "pin door", "garden"):
            manor.session.match.state = start
            do(manor, f"{verb} {objects}")
            assert manor.text and "{" not in manor.text, (verb, objects)
    assert set(standard().verbs) <= set(rules.queries.verbs)


def test_wearing_a_loose_thing_works_when_typed(manor):
    assert manor.type("put on the coat").endswith("You put on the coat.")


def test_a_thing_words_its_own_refusal_only_where_that_is_always_true(play, draft):
    draft.replace('description = "Bent."', 'description = "Bent.", verbs.take = "It pricks."')
    game = play(draft.folder)
    assert (do(game, "take rug"), game.text) == ("fixed_in_place", "It is nailed down.")
    assert (do(game, "take pin"), game.text) == (None, "It pricks.")
    assert (do(game, "take pin"), game.text) == ("already_held", "You already have the pin.")


def test_a_gift_is_declined_in_the_words_of_the_thing_or_else_of_the_character(play, draft):
    draft.replace('description = "Bent."', 'description = "Bent.", verbs.give = "You keep it."')
    draft.replace("trust = 1\n", 'trust = 1\nverbs.give = "Cook: Not {thing}, dear."\n')
    game = play(draft.folder)
    assert (do(game, "give pin cook"), game.text) == ("not_held", "You are not holding the pin.")
    assert (do(game, "take pin", "give pin cook"), game.text) == ("not_wanted", "You keep it.")
    do(game, "take key", "give key cook")
    assert (game.text, game.view.inventory) == ("Cook: Not the key, dear.", ("key", "pin"))


@pytest.mark.parametrize("verb", ["examine", "take", "drop", "put", "open", "close", "give", "go"])
def test_a_standard_verb_that_may_stand_alone_still_asks_for_its_object(play, draft, verb):
    draft.add(f'[verbs.{verb}]\ntarget = "optional"\nsecond = "optional"')
    assert do(play(draft.folder), verb) == "needs_target"


def test_a_world_rewords_a_message_while_its_condition_holds(play, draft):
    draft.add('[messages]\ntaken = { when.flags = "rug_moved", text = "{Thing}: yours." }')
    game = play(draft.folder)
    assert game.type("take pin") == "You take the pin."
    assert game.type("push rug", "take coin") == "The coin: yours."


def test_a_phrase_given_to_one_verb_is_taken_from_another(play, draft):
    game = play(draft.replace("[verbs.ring]", '[verbs.ring]\nphrases = ["ring", "Pull"]').folder)
    assert game.type("pull the bell") == game.type("push the bell") == "Ding."
