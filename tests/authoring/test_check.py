from unittest.mock import Mock

import pytest
import tomli_w

from bunker_tui.authoring.check import check
from bunker_tui.files.world_files import read_world_files
from bunker_tui.games.adventure.solver import dead_ends, proof
from bunker_tui.games.adventure.solver.coverage import Coverage
from bunker_tui.games.adventure.solver.diagrams import TooLargeError
from bunker_tui.games.loader import bundled_headers, find_world
from tests.games.adventure.solver.cottage import ANN, cottage
from tests.games.adventure.solver.large_worlds import debate, written

ADVENTURES = [header.id for header in bundled_headers() if header.game == "adventure"]


@pytest.fixture
def checked(tmp_path):
    return lambda more="", without=(): check(cottage(tmp_path, more, without))


def found(report, severity="error"):
    return {p.where: p.message for p in report.problems if p.severity == severity}


@pytest.mark.parametrize("name", ADVENTURES)
def test_a_bundled_adventure_is_sound_and_typing_its_walkthroughs_reaches_every_ending(name, play):
    report = check(find_world(name))
    assert (report.problems, report.complete, report.dead_ends) == ([], True, 0)
    assert list(report.endings) == list(report.world.rules.queries.adventure.endings)
    for ending, lines in report.endings.items():
        game = play(name)
        game.type(*lines[:-1])
        assert game.ending is None
        game.type(lines[-1])
        assert game.ending == ending


def test_a_large_world_cut_in_two_is_still_searched_completely(tmp_path):
    document = read_world_files(find_world("relay")).merged
    del document["rooms"]["weir"]["exits"]["east"]
    (tmp_path / "world.toml").write_text(tomli_w.dumps(document), encoding="utf-8")
    report = check(tmp_path)
    assert report.complete and report.problems[0].where == "rooms.mill"
    assert "endings.success" in found(report)


def test_a_wider_search_cut_short_keeps_what_was_proved(checked, monkeypatch):
    monkeypatch.setattr(Coverage, "widened", Mock(side_effect=TooLargeError))
    more = """
    flags.oiled = {}
    rooms.shed = { name = "Shed", description = "Tin." }
    rule = [
      { on = { verb = "push", target = "gate" }, when.flags = "oiled", say = "Swish." },
      { on = { verb = "touch", target = "gate" }, set = "oiled" },
    ]
    """
    report = checked(more)
    assert not report.complete and set(found(report)) == {"rooms.shed"}
    assert "rule[1]" not in found(report, "warning")


def test_a_sound_world_passes_with_a_walkthrough(checked):
    report = checked()
    assert (report.problems, report.complete, report.dead_ends) == ([], True, 0)
    assert report.endings == {"out": ["north", "take the key", "south", "east", "open the gate"]}


def test_harmless_things_and_flags_add_no_states(checked):
    more = """
    things.cup = { name = "cup", description = "Tin.", in = "hall", portable = true }
    flags.seen = {}
    counters.looks = { max = 1000000 }
    rule = [{ on = { verb = "examine" }, after = true, set = "seen", count = { looks = 1 } }]
    """
    report = checked(more)
    assert report.problems == []
    # Three rooms, four places for the key, and the ending.
    assert report.states == checked().states == 3 * 4 + 1


BOX = """
[things.box]
name = "box"
description = "Oak."
in = "attic"
holds = "in"
states = ["open", "closed", "locked"]
"""
DEAD_ENDS = {
    "left behind a one-way passage": (
        'rooms.porch.exits.west = { to = "hall", when = { not = {} } }',
        "rooms.hall.exits.east",
        '"east"',
    ),
    "given away": (
        'rule = [{ on = { verb = "give", target = "key", second = "ann" }, when.carrying = "key",'
        f' move = {{ key = "ann" }} }}]{ANN}',
        "rule[1]",
        '"north", "take the key", "south", "give the key to Ann"',
    ),
    "used up": (
        'rule = [{ on = { verb = "eat", target = "key" }, move = { key = "nowhere" } }]',
        "rule[1]",
        '"north", "eat the key"',
    ),
    "locked in its own box": (
        'rule = [{ on = { verb = "close", target = "box" }, state = { box = "locked" } }]'
        f'{BOX}key = "key"',
        "rule[1]",
        '"north", "take the key", "put the key in the box", "close the box"',
    ),
    "dropped where its light is needed to get back": (
        'rooms.hall.exits.down = { to = "pit", when = { carrying = "key" } }\n'
        'rooms.pit = { name = "Pit", description = "Dark.", exits = { up = "hall" } }',
        "rooms.pit.exits.up",
        '"north", "take the key", "south", "down", "drop the key", "up"',
    ),
    "shut away by a timer": (
        "counters.clock = { max = 9 }\n"
        "rooms.hall.exits.north = { to = 'attic', when = { counter = { clock = { max = 2 } } } }\n"
        "rule = [{ every_turn = true, count = { clock = 1 } }]",
        "rule[1]",
        '"east", "wait"',
    ),
}


@pytest.mark.parametrize(("more", "where", "way"), DEAD_ENDS.values(), ids=DEAD_ENDS)
def test_a_dead_end_is_shown_with_the_shortest_way_in(checked, more, where, way):
    report = checked(more)
    first = report.problems[0]
    assert not report.ok and report.complete and report.dead_ends and "out" in report.endings
    assert first.message.endswith(f"The shortest way there: {way}")
    assert first.where == where


def test_losing_one_of_two_keys_is_harmless_but_losing_both_is_a_dead_end(checked):
    more = """
    [[rule]]
    on = { verb = "open", target = "gate" }
    when = { carrying = "doll" }
    end = "out"
    [[rule]]
    on = { verb = "eat", target = "doll" }
    move = { doll = "nowhere" }
    """
    assert checked(more).ok
    both = checked(more + '[[rule]]\non = { verb = "eat", target = "key" }\nmove.key = "nowhere"')
    assert both.problems[0].message.endswith('"eat the doll", "north", "eat the key"')


def test_a_way_into_a_dead_end_is_not_called_the_shortest_unless_it_is_proved(checked, monkeypatch):
    monkeypatch.setattr(dead_ends, "SHORTEST_WORK", 0)
    assert "A way there:" in checked(DEAD_ENDS["used up"][0]).problems[0].message


def test_a_losing_ending_is_no_dead_end_and_its_walkthrough_confirms_it(checked):
    more = """
    endings.ill = { title = "Ill", wins = false, confirm = "Really?" }
    rule = [{ on = { verb = "eat", target = "doll" }, end = "ill" }]
    """
    report = checked(more)
    assert report.ok and report.endings["ill"] == ["eat the doll", "yes"]


def test_a_key_out_of_reach_makes_the_room_the_rule_and_the_ending_unreachable(checked):
    report = checked(without=["rooms.hall.exits.north"])
    assert set(found(report)) == {"endings.out", "rooms.attic", "rule[1]"}
    assert report.endings == {} and report.complete


def test_a_world_with_no_winning_ending_fails(checked):
    assert "No ending wins" in found(checked("endings.out.wins = false"))["endings"]
    assert "endings" in found(checked(without=["endings", "rule"]))


def test_a_flag_that_only_a_dead_rule_sets_fails_the_check(checked):
    more = """
    flags = { rang = {}, oiled = {} }
    rule = [{ on = { verb = "push", target = "gate" }, when = { flags = "oiled" }, set = "rang" }]
    """
    assert 'nothing ever sets "rang"' in found(checked(more))["rule[1]"]


def test_a_rule_of_words_alone_that_an_earlier_one_hides_is_a_warning(checked):
    more = """
    rule = [
      { on = { verb = "push" }, say = "No." },
      { on = { verb = "push", target = "gate" }, say = "Creak." },
    ]
    """
    report = checked(more)
    assert report.ok and "earlier rule" in found(report, "warning")["rule[2]"]


@pytest.mark.parametrize(("turns", "fires"), [(30, True), (31, False)])
def test_a_timer_that_only_colours_text_is_still_followed(checked, turns, fires):
    more = f"""
    counters.clock = {{ max = 30 }}
    rule = [
      {{ every_turn = true, when = {{ counter = {{ clock = {turns} }} }}, say = "Late." }},
      {{ every_turn = true, count = {{ clock = 1 }} }},
    ]
    """
    report = checked(more)
    assert report.states == checked().states
    assert set(found(report, "warning")) == (set() if fires else {"rule[1]"})


def test_an_ending_that_plays_on_must_be_able_to_finish(checked):
    assert "endings.out.plays_on" in found(checked("endings.out.plays_on = true"), "warning")


def test_a_search_cut_short_says_so_and_claims_nothing(checked, monkeypatch):
    monkeypatch.setattr(proof, "SEARCH_WORK", 700)
    bag = '{ name = "bag", description = "", in = "hall", portable = true, holds = "in" }'
    report = checked(f"things.bag = {bag}\nthings.sack = {bag}")
    assert not report.ok and not report.complete and "out" in report.endings
    assert [p.severity for p in report.problems if "bound" in p.message] == ["warning"]


def test_naming_a_distant_room_does_not_fire_the_rule_for_walking_into_it(tmp_path, play):
    more = """
    rooms.vault = { name = "Vault", description = "Gold.", known = true }
    rule = [{ on = { verb = "go", target = "vault" }, end = "out" }]
    """
    game = play(cottage(tmp_path, more))
    assert not game.act("go", "vault") and game.ending is None


def test_an_intent_that_nothing_typed_can_mean_fails_unless_a_question_offers_it(checked):
    more = f"""
    intents.accept = {{}}
    endings.tea = {{ title = "Tea", wins = true }}
    {ANN}
    [[rule]]
    on = {{ intent = "accept" }}
    when = {{ flags = "asked" }}
    end = "tea"
    [flags.asked]
    [[rule]]
    on = {{ verb = "hug", target = "ann" }}
    set = "asked"
    """
    assert 'Nothing typed is read as "accept"' in found(checked(more))["rule[1]"]
    asking = checked(more + 'ask = { yes = { intent = "accept" } }')
    assert asking.ok and asking.endings["tea"] == ["hug Ann", "yes"]


def test_intents_that_are_thin_share_an_example_or_get_confused_are_warned_of(checked):
    wants = ("I want", "pour me", "is there", "give me", "make", "bring", "brew", "any", "fetch")
    tea = [f"{start} some tea" for start in wants[:4]]
    alike = [f"{start} some tea {end}" for start in wants for end in ("please", "now")]
    more = f"""
    intents.tea.examples = {[*tea, "I am thirsty"]}
    intents.drink.examples = {["I am thirsty!", *alike]}
    intents.bye.examples = ["goodbye"]
    {ANN}
    """
    report = checked(more)
    warnings = found(report, "warning")
    assert report.ok and "has 1 example" in warnings["intents.bye.examples"]
    assert 'also an example of "tea"' in warnings["intents.drink.examples[1]"]
    assert 'taken for "drink"' in warnings["intents.tea.examples"]


def test_an_unknown_placeholder_or_sequel_is_warned_of(checked):
    more = """
    things.doll.verbs.hug = "{Thing} is cold, and so is {secnod}."
    messages.no_way = "Try {exits}."
    endings.out.sequel = "rely"
    """
    warnings = found(checked(more), "warning")
    assert set(warnings) == {"things.doll.verbs.hug", "endings.out.sequel"}
    assert 'Did you mean "second"?' in warnings["things.doll.verbs.hug"]
    assert 'Did you mean "relay"?' in warnings["endings.out.sequel"]


def test_schema_and_reference_errors_come_together(checked):
    more = """
    things.key.portible = true
    things.doll.in = "hal"
    rooms.attic.exits.up = "roof"
    rule = [{ on = { verb = "push", target = "gait" }, after = "maybe", set = "rang" }]
    """
    assert set(found(checked(more, without=["rooms.attic.description"]))) == {
        "things.key.portible",
        "things.doll.in",
        "rooms.attic.description",
        "rooms.attic.exits.up",
        "rule[1].after",
        "rule[1].on.target",
        "rule[1].set",
    }


KNOCK_ONS = {
    "things.gate.hold": 'things.gate.hold = "in"\nthings.doll.in = "gate"',
    "rule[1].onn": 'rule = [{ onn = { verb = "push" }, say = "No." }]',
    "flag": 'flag.rang = {}\nrule = [{ on = { verb = "push" }, set = "rang" }]',
    "things.gate.state": 'things.gate.state = ["up"]\nrule = [{ on = {}, state.gate = "up" }]',
    "rooms.Cellar": 'rooms.Cellar = { name = "C", description = "D" }\nthings.doll.in = "Cellar"',
    "things.Cup": 'things.Cup = { name = "c", description = "" }\nthings.gate.visible.here = "cup"',
    "rooms.hall.exits.east": "rooms.hall.exits.east = 3",
    "counters.clock.max": 'counters.clock = { max = "lots", start = 4 }',
    "rooms.hall.exits.east.to": "rooms.hall.exits.east = { locked = true }",
    "rule[1].set[2]": 'flags.a = {}\nrule = [{ on = { verb = "push" }, set = ["a", 2] }]',
}


@pytest.mark.parametrize(("where", "more"), KNOCK_ONS.items(), ids=KNOCK_ONS)
def test_a_schema_error_causes_no_others_and_hides_none(checked, where, more):
    report = checked(f'story.start = "nowhere_near"\n{more}')
    assert set(found(report)) == {where, "story.start"}


MODES = """
flags = { hard = {}, known = { carried = true } }
options.mode.values = { easy = [], hard = ["hard"] }
"""


def test_every_setting_is_proved_unless_one_is_chosen(tmp_path):
    eating = '{ on = { verb = "eat", target = "key" }, when.flags = "hard", move.key = "nowhere" }'
    folder = cottage(tmp_path, f"{MODES}rule = [{eating}]")
    assert found(check(folder))["rule[1]"].endswith('"eat the key" (with --set mode=hard)')
    assert check(folder, {"mode": "easy"}).problems == []
    assert not check(folder, {"mode": "hard"}).ok


def test_a_setting_that_cannot_be_won_is_named(checked):
    report = checked(MODES + 'rooms.hall.exits.north = { to = "attic", when.not_flags = "hard" }')
    assert found(report) == {"options": "The game can't be won with --set mode=hard."}


def test_a_flag_from_an_earlier_game_can_bring_an_ending_within_reach(checked):
    more = """
    endings.home = { title = "Home", wins = true }
    rule = [{ on = { verb = "sing" }, when.flags = "known", end = "home" }]
    """
    report = checked(MODES + more)
    assert report.problems == [] and report.flags == {"home": "--set remembers=known"}


def test_a_long_debate_is_proved(tmp_path):
    report = check(written(tmp_path, debate(positions=8)), {"ann": "stubborn"})
    assert report.ok and report.states > 10**9


def test_things_with_one_name_are_told_apart_by_number(checked, play, tmp_path):
    report = checked('things.doll = { name = "key", in = "attic" }')
    game = play(tmp_path)
    game.type(*report.endings["out"])
    assert report.ok and game.ending == "out"


@pytest.mark.parametrize(("when", "passes"), [("", True), ('when.carrying = "doll"', False)])
def test_only_an_answer_that_always_exists_is_relied_on_to_give_its_intent(checked, when, passes):
    more = f"""
    intents.beg = {{}}
    rule = [{{ on = {{ intent = "beg" }}, when.carrying = "doll", end = "out" }}]
    {ANN}
    [characters.ann.answers.leaving]
    asked = ["may I leave now"]
    say = "Ann: Soon."
    intent = "beg"
    {when}
    """
    report = checked(more, without=["rule"])
    assert report.ok == passes
    assert report.endings == ({"out": ["take the doll", "may I leave now"]} if passes else {})


def test_a_password_written_as_an_intent_is_warned_of(checked):
    more = f"""
    intents.word = {{ guarded = true, examples = ["Tench!", "it is tench", "I say tench"] }}
    intents.sorry.examples = ["sorry", "so sorry", "sorry, Ann"]
    {ANN}
    """
    told = [p.where for p in checked(more).problems if 'verb = "say", text = "' in p.message]
    assert told == ["intents.word.examples"]


def test_answers_that_are_thin_or_hidden_are_warned_of(checked):
    more = f"""
    flags.late = {{}}
    {ANN}
    [characters.ann.answers]
    tea = {{ asked = ["any tea"], say = "Milk?", ask.yes = "milk", leads_to = "cake" }}
    milk = {{ say = "There." }}
    cake = {{ asked = ["any cake"], say = "No." }}
    tired = {{ asked = ["how are you", "all well", "you ok"], say = "Tired.", when.flags = "late" }}
    well = {{ asked = ["how are you", "are you well", "feeling fine"], say = "Well." }}
    hale = {{ asked = ["Are you well?", "are you ill", "any aches"], say = "Hale." }}
    fond = {{ asked = ["are you ill", "of tea", "too much"], say = "Never.", after = "tea" }}
    """
    warnings = found(checked(more), "warning")
    thin, hidden = "characters.ann.answers.tea.asked", "characters.ann.answers.hale.asked[1]"
    assert set(warnings) == {thin, hidden}
    assert "has 1 wording" in warnings[thin] and 'wording of "well"' in warnings[hidden]


@pytest.mark.parametrize(("parts", "is_flat"), [(["cold", "late"], True), ([["cold"]], False)])
def test_an_argument_with_a_flat_list_of_parts_is_warned_of(checked, parts, is_flat):
    more = f"""
    intents.plead.examples = ["it is cold and late"]
    arguments.plead.parts = {parts}
    points.cold = {{ to = "ann", examples = ["it is cold"], grant = "So it is." }}
    points.late = {{ to = "ann", examples = ["it is late"], grant = "So it is." }}
    rule = [{{ on.intent = "plead", end = "out" }}]
    {ANN}
    """
    assert ("arguments.plead.parts" in found(checked(more), "warning")) == is_flat


def test_a_long_timer_over_many_things_is_searched_in_few_steps(checked, monkeypatch):
    monkeypatch.setattr(proof, "SEARCH_WORK", 200_000)
    toys = (
        f'things.{name} = {{ name = "{name}", description = "Old.", in = "hall", portable = true }}'
        for name in ("ball", "drum")
    )
    more = f"""
    player.capacity = 2
    things.cart = {{ name = "cart", description = "Old.", in = "hall", vehicle = true }}
    counters.time.max = 30
    endings.late = {{ title = "Late", wins = false }}
    rule = [
      {{ every_turn = true, count.time = 1, intended_loss = true }},
      {{ every_turn = true, when.counter.time = 30, end = "late" }},
    ]
    {ANN}obeys = true
    wanders = ["hall", "attic"]
    """
    report = checked("\n".join([*toys, more]))
    assert report.ok and report.intended_losses
