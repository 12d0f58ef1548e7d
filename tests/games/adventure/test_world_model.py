"""Light, switches, seats, capacity, score, orders, wanderers, chance and exact words."""

import pytest

from bunker_tui.authoring.check import check
from tests.games.adventure.drafts import delta, do
from tests.games.adventure.solver.cottage import ANN, cottage


@pytest.fixture
def start(tmp_path, play):
    return lambda more, **request: play(cottage(tmp_path, more), **request)


def thing(name, keys, place="hall"):
    return f'things.{name} = {{ name = "{name}", description = "Old.", in = "{place}", {keys} }}\n'


DARK = "rooms.attic.dark = true\n" + thing(
    "lamp", "portable = true, switchable = true, light = true"
)
CHEST = thing("chest", 'holds = "in", states = ["open", "closed"]', "attic")


def test_the_dark_hides_a_room_until_a_light_is_on(start):
    game = start(DARK)
    told = game.type("take lamp", "north")
    assert "too dark" in told and "Low." not in told and "key" not in told
    assert do(game, "take key") == "not_here" and "too dark" in game.text
    assert do(game, "examine lamp") == "too_dark"
    assert "Low." in game.type("turn on the lamp") and do(game, "take key") is None
    assert game.type("switch off lamp").endswith("It is now too dark to see.")
    assert game.view.description == ("It is too dark to see anything.",)


def test_a_light_shut_away_gives_none_but_can_be_found_by_touch(start, tmp_path):
    game = start(DARK + CHEST)
    game.type("take lamp", "light lamp", "north", "put lamp in chest", "close chest", "look")
    assert "By touch: chest." in game.text and game.view.seen == ("chest",)
    assert "Low." in game.type("open chest")
    assert check(tmp_path).problems == []


def test_a_dark_room_with_no_light_keeps_its_key(tmp_path):
    report = check(cottage(tmp_path, "rooms.attic.dark = true"))
    assert 'needs "key", which the player can never get' in report.problems[0].message


def test_darkness_cannot_depend_on_itself(tmp_path):
    problems = check(cottage(tmp_path, "rooms.attic.dark = { not = { dark = true } }")).problems
    assert [problem.where for problem in problems] == ["rooms.attic.dark.not.dark"]


def test_turning_on_a_thing_with_no_switch_is_still_using_it(start):
    rule = 'rule = [{ on = { verb = "use", target = "doll" }, say = "It blinks." }]'
    assert start(DARK + rule).type("turn on the doll") == "It blinks."
    assert start(rule).type("turn on the doll") == "It blinks."


def test_a_world_keeps_its_own_verb_of_a_name_that_a_feature_uses(start):
    game = start('verbs.set = { alone = "All set." }\nverbs.get_off = { alone = "Off." }')
    assert (game.type("set"), game.type("get off")) == ("All set.", "Off.")


def test_a_world_s_own_verb_takes_nothing_from_a_replaceable_one(start):
    assert start('verbs.fill = { alone = "Full." }').type("fill") == "Full."


def test_a_seat_is_left_by_standing_or_by_walking(start):
    game = start(thing("stool", 'enterable = "on", portable = true'))
    assert game.type("sit on the stool") == "You get onto the stool."
    assert "You are on the stool." in game.type("look")
    assert do(game, "take stool") == "get_off_first"
    assert game.type("stand up") == "You get off the stool." and delta(game) == {}
    assert game.type("stand on stool", "north").startswith("You get off the stool.")
    assert "stool" not in game.view.seen


def test_sitting_down_takes_the_seat_that_is_here(start):
    assert start(thing("stool", 'enterable = "on"')).type("sit down") == "You get onto the stool."


def test_a_switch_is_flipped_by_pressing_it(start):
    game = start(thing("switch", "switchable = true"))
    assert game.type("press the switch") == "You switch on the switch."
    assert game.type("flip the switch") == "You switch off the switch."


def test_a_rule_for_entering_is_met_by_sitting_too(start):
    rule = 'rule = [{ on = { verb = "enter" }, refuse = true, say = "Wet paint." }]'
    assert start(thing("stool", 'enterable = "on"') + rule).type("sit on stool") == "Wet paint."


CART = (
    thing("cart", "vehicle = true")
    + 'rooms.hall.exits.north = { to = "attic", when.aboard = "cart" }'
)


def test_a_vehicle_goes_along_and_a_save_keeps_the_player_in_it(start, tmp_path):
    game = start(CART, saving=True)
    assert do(game, "go north") == "way_blocked"
    game.type("ride the cart", "ride north")
    assert delta(game.resume()) == {
        "room": "attic",
        "discovered": ["attic"],
        "aboard": "cart",
        "moved": {"cart": "attic"},
    }
    assert "dead end" in check(tmp_path).problems[0].message  # It can be left upstairs.


def test_a_player_who_starts_in_bed_stays_out_of_it(start):
    game = start(thing("bed", 'enterable = "in"') + 'player.aboard = "bed"', saving=True)
    assert game.view.aboard == "bed" and delta(game) == {}
    assert game.type("get out of bed") == "You get out of the bed."
    assert game.resume().view.aboard is None


def test_hands_and_holders_fill_up(start, tmp_path):
    game = start("player.capacity = 1\n" + thing("tray", 'holds = "on", capacity = 1'))
    assert do(game, "take doll", "go north", "take key") == "hands_full"
    do(game, "go south", "put doll tray", "go north", "take key", "go south")
    assert do(game, "put key tray") == "no_room_on"
    assert check(tmp_path).ok


def test_points_are_won_once_and_asking_the_score_takes_no_time(start):
    game = start("""
    flags = { hugged.points = 2, kicked.points = -1, sang.points = 3 }
    counters.clock.max = 9
    things.doll.description = "{counter.clock} turns, {score} points."
    rule = [
      { on = { verb = "hug" }, set = "hugged" },
      { on = { verb = "kick" }, set = "kicked" },
      { on = { verb = "sing" }, when.score = { min = 1, max = 1 }, set = "sang", end = "out" },
      { every_turn = true, count.clock = 1 },
    ]
    """)
    assert game.type("hug doll") == "Your score goes up by 2."
    assert "score" not in game.type("hug doll")
    assert game.type("score") == "Your score is 2 out of 5."
    assert game.type("examine doll") == "2 turns, 2 points."
    assert "You scored 4 out of 5." in game.type("kick doll", "sing")


def test_a_rule_shows_a_counter_as_it_leaves_it_and_so_does_the_room(start):
    game = start("""
    counters.knocks.max = 9
    rooms.hall.description = "Echoes: {counter.knocks}."
    rule = [{ on = { verb = "knock" }, count.knocks = 1, say = "That makes {counter.knocks}." }]
    """)
    assert game.type("knock") == "That makes 1." and game.view.description == ("Echoes: 1.",)


def test_the_player_has_a_description_or_else_an_inventory(start):
    game = start('player.description = "Damp."')
    assert game.act("examine", "player") and game.text == "Damp."
    assert (game := start("")).act("examine", "player") and "hands are empty" in game.text


def test_a_rule_can_leave_some_actions_alone(start):
    game = start('rule = [{ on = {}, except = { verb = "go" }, refuse = true, say = "Hush." }]')
    assert game.type("take doll") == "Hush." and "Attic" in game.type("north")


def test_a_wanderer_is_seen_to_come_and_go(start):
    game = start(ANN + 'wanders = { rooms = ["hall", "attic"], chance = 100 }')
    assert game.type("wait").endswith("Ann goes north.")
    assert game.type("wait").endswith("Ann comes in.")


def test_chance_follows_the_seed_through_undo_and_resume(start):
    coin = 'rule = [{ on = { verb = "jump" }, chance = 30, say = "Heads." }]'

    def tosses(game, count=60):
        return [game.type("jump") == "Heads." for _ in range(count)]

    first = tosses(start(coin, seed=1))
    assert 8 <= sum(first) <= 28 and first != tosses(start(coin, seed=2))
    game = start(coin, seed=1, saving=True)
    assert tosses(game, 30) == first[:30]
    game.type("undo")
    assert tosses(game.resume(), 31) == first[29:]


def test_a_walkthrough_that_needs_luck_names_its_seed(tmp_path, play):
    more = """
    flags.tried = {}
    endings.lucky = { title = "Lucky", wins = true }
    rule = [
      { on = { verb = "jump" }, when.not_flags = "tried", chance = 5, end = "lucky" },
      { every_turn = true, set = "tried" },
    ]
    """
    report = check(cottage(tmp_path, more))
    game = play(tmp_path, seed=int(report.flags["lucky"].removeprefix("--seed ")))
    game.type(*report.endings["lucky"])
    assert report.ok and game.ending == "lucky"


def test_bad_luck_that_strands_the_player_is_a_dead_end(tmp_path):
    rule = 'rule = [{ every_turn = true, when.carrying = "key", chance = 1, move.key = "nowhere" }]'
    assert "dead end" in check(cottage(tmp_path, rule)).problems[0].message


def bomb(counting="", ending="", more=""):
    return f"""
    counters.fuse.max = 9
    endings.boom = {{ title = "Boom", wins = false }}
    rule = [
      {{ every_turn = true, count.fuse = 1 {counting} }},
      {{ every_turn = true, when.counter.fuse = 9, end = "boom" {ending} }},
      {more}
    ]
    """


@pytest.mark.parametrize("marked", ["counting", "ending"])
def test_an_intended_loss_passes_and_hides_no_other(tmp_path, marked):
    assert not check(cottage(tmp_path, bomb())).ok
    mark = {marked: ", intended_loss = true"}
    report = check(cottage(tmp_path, bomb(**mark)))
    assert report.ok and report.intended_losses and not report.dead_ends
    eating = '{ on = { verb = "eat", target = "key" }, move.key = "nowhere" }'
    (problem,) = check(cottage(tmp_path, bomb(**mark, more=eating))).problems
    assert problem.where == "rule[3]" and problem.message.endswith('"north", "eat the key"')


def test_cloak_of_darkness_is_short_and_sound(play, request):
    folder = request.config.rootpath / "examples" / "cloak-of-darkness"
    assert len((folder / "world.toml").read_text(encoding="utf-8").splitlines()) < 90
    assert (check(folder).problems, check(folder).complete) == ([], True)
    game = play(folder)
    game.type("south", "north", "west", "hang cloak on hook", "east", "south", "read message")
    assert game.ending == "won" and "2 out of 2" in game.text
    game = play(folder)
    game.type("south", "east", "wait", "north", "west", "drop cloak", "east", "south", "x message")
    assert game.ending == "lost"


SAFE = thing("dial", 'settable = true, states = ["1", "7"]') + thing("keypad", "scenery = true")
CODES = f"""
{SAFE}
{ANN}
[[rule]]
on = [
  {{ verb = "type", target = "keypad", text = 1234 }},
  {{ verb = "say", target = "ann", text = "Swordfish" }},
  {{ verb = "say", text = "open sesame" }},
]
end = "out"
"""


@pytest.mark.parametrize(
    "line",
    [
        *("type 1234", "enter 1234", "key in 1 2 3 4", "type 1234 into the keypad"),
        *("say swordfish", 'Ann, "SWORDFISH!"', "the password is swordfish"),
        *("north. say open sesame", "1234", "the code is 1234", "try 1234"),
    ],
)
def test_exact_words_pass(start, line):
    (game := start(CODES)).type(line)
    assert game.ending == "out"


@pytest.mark.parametrize(
    "line",
    [
        *("type 1235", "type 123", "type 12345", "type -1234", "type 12.34", "type 1234 on dial"),
        *("say swordfis", "the password is fish", "say swordfishes", "it's not swordfish"),
        *("say 1234", "type swordfish", "say sesame", "north. say swordfish"),
        *("1235", "-1234", "12.34", "the code is not 1234", "Ann, 1234", "north. 1234"),
    ],
)
def test_a_near_miss_never_passes(start, line):
    (game := start(CODES)).type(line)
    assert game.ending is None


def test_a_wrong_password_is_speech_even_if_it_is_no_word(start):
    game = start(CODES)
    assert game.type("say zxqv") == start(CODES).type("say the wrong thing")


def test_a_dial_takes_only_its_own_settings(start):
    game = start(SAFE)
    assert game.type("turn the dial to seven") == "You set the dial to 7."
    assert game.type("set dial to 70") == "The dial can be set to 1 or 7."
    assert delta(game) == {"thing_states": {"dial": "7"}}


def test_exact_words_are_not_listed_as_legal(start):
    assert all("text" not in action.args for action in start(CODES).legal if action.verb != "set")


def test_a_character_fetches_and_carries_while_willing(start):
    game = start(
        f"""
        flags.thanked = {{}}
        rule = [{{ on = {{ verb = "hug" }}, set = "thanked" }}]
        {ANN}obeys.flags = "thanked"
        declines = "Ann: Why should I?"
        """
    )
    assert game.type("Ann, take the doll") == "Ann: Why should I?"
    assert game.type("hug Ann", "tell Ann to take the doll") == "Ann takes the doll."
    assert game.type("Ann, give me the doll") == "Ann gives you the doll."
    assert game.type("Ann, go north") == "Ann goes north."
    assert delta(game)["character_places"] == {"ann": "attic"}


def test_hints_lead_through_an_order_that_only_a_rule_answers(tmp_path, play):
    rule = '{ on = { actor = "ann", verb = "open", target = "gate" }, end = "out" }'
    game = play(cottage(tmp_path, f"rule = [{rule}]\n{ANN}follows = {{}}", without=["rule"]))
    assert "Ann might do something for you" in game.type("hint")
    for _ in range(2):
        game.type(game.type("hint", "hint", "hint").partition("Type: ")[2])
    assert game.ending == "out"


def test_an_intent_is_just_talk_while_its_condition_does_not_hold(start):
    game = start(f"""
    intents.beg = {{ examples = ["let me out"], when.carrying = "doll" }}
    rule = [{{ on = {{ intent = "beg" }}, end = "out" }}]
    {ANN}""")
    do(game, "say beg")
    assert game.ending is None
    do(game, "take doll", "say beg")
    assert game.ending == "out"
