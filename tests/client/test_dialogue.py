import pytest

from tests.player import TO_SUCCESS, TO_THE_PARADOX


def options(game):
    return game.session.client.dialogue.question.options


def test_a_typed_line_and_a_direct_action_are_told_alike(play):
    typed, clicked = play(), play()
    typed.type("go east")
    clicked.act("go", "control_room")
    assert (typed.text, typed.hash) == (clicked.text, clicked.hash)


@pytest.mark.parametrize("line", ["", "   ", "asdf", "\x1b\x07", "/nonsense", "x" * 2_001])
def test_a_line_that_is_not_understood_gets_a_message_and_costs_no_turn(game, line):
    assert game.type(line)
    assert (game.view.turn, game.actions) == (0, [])


def test_a_refused_action_is_a_turn_that_undo_takes_back(game):
    start = game.hash
    game.type("north")
    assert game.view.turn == 1
    game.type("undo")
    assert (game.view.turn, game.hash) == (0, start)
    assert "nothing to undo" in game.type("undo")


def test_each_command_of_a_line_is_read_where_the_last_one_led(game):
    game.type("go east and read the logs. e. open hatch")
    assert game.view.turn == 4
    assert "repair_attempted" in game.flags


def test_a_refused_walk_drops_the_rest_of_the_line(game):
    game.type("north. east")
    assert (game.view.turn, game.view.room) == (1, "living_quarters")


def test_a_line_holds_at_most_twenty_commands(game):
    game.type("wait. " * 20)
    assert game.view.turn == 20
    game.type("wait. " * 21)
    assert game.view.turn == 20
    assert "20 commands" in game.reply.error


@pytest.mark.parametrize("answer", ["no", "look", "undo", "help", "yes, but why?"])
def test_only_a_yes_to_the_open_question_loses_the_game(game, answer):
    game.type("wait", "I give up")
    assert (game.ask, game.view.turn) == ("confirm", 1)
    game.type(answer, "yes")
    assert game.ending is None


def test_a_direct_action_needs_no_confirmation(game):
    game.act("say", intent="give_up")
    assert game.ending == "resignation"


def test_again_repeats_the_last_action_but_never_skips_a_confirmation(game):
    game.type("east", "again")
    assert (game.view.room, game.actions[0].target) == ("maintenance_bay", "maintenance_bay")
    game.type("west. again")
    assert game.view.room == "living_quarters"
    game.type("wait. g. again")
    assert [action.verb for action in game.actions] == ["wait"] * 3
    game.type("I give up", "yes", "undo", "again")
    assert (game.ask, game.ending) == ("confirm", None)


def test_oops_takes_a_misreading_back_and_offers_others(game):
    game.type("roughly how much food and water is stored down here")
    (first,) = game.actions
    game.type("oops")
    assert (game.view.turn, game.ask) == (0, "choose")
    game.type("1")
    assert game.view.turn == 1
    assert game.actions != [first]


def test_oops_offers_others_after_an_example_but_no_argument(game):
    game.type("how long can I survive down here", "oops")
    offered = {game.session.world.vocabulary.intents[each.intent] for each in options(game)}
    assert game.view.turn == 0
    assert offered
    assert not any(intent.guarded or intent.id == "ask_supplies" for intent in offered)


def test_oops_says_so_when_a_line_has_no_other_reading(game):
    assert "No other reading" in game.type("east", "oops")
    assert (game.view.turn, game.ask) == (0, None)


def test_oops_withdraws_a_confirmation(game):
    game.type("wait", "I give up", "oops")
    assert (game.view.turn, game.ask == "confirm") == (1, False)


def test_oops_after_a_choice_offers_the_rest(game):
    game.type("east", "go")
    _, second = options(game)
    game.type("1", "oops")
    assert (game.view.room, options(game)) == ("control_room", (second,))


def test_oops_with_a_word_mends_the_unknown_one(game):
    game.type("examine the qzwx", "oops pod")
    assert [(action.verb, action.target) for action in game.actions] == [("examine", "cryo_pod")]


@pytest.mark.parametrize("line", ["save me", "help me", "I quit"])
def test_a_command_word_in_a_sentence_is_speech(game, line):
    game.type(line)
    assert game.reply.command is None
    assert game.ask or game.actions[0].verb == "say"


@pytest.mark.parametrize("line", ["quit", " QUIT ", "/quit", "/ Quit", "quit."])
def test_a_command_is_read_however_it_is_typed(game, line):
    game.type(line)
    assert game.reply.quits


def test_undo_goes_back_past_an_ending(game):
    game.type(*TO_SUCCESS, "undo")
    assert (game.ending, game.view.phase) == (None, "confrontation")


def test_a_yes_to_havens_own_question_gives_up(game):
    game.type(*TO_THE_PARADOX)
    while not game.ask:
        game.act("wait")
    game.type("yes")
    assert game.ending == "resignation"


def test_hints_go_up_a_level_and_start_again_after_a_turn(game):
    levels = []
    for line in ("hint", "hint", "hint", "hint", "look", "hint"):
        game.type(line)
        levels += [game.reply.hint.level] if game.reply.hint else []
    assert levels == [1, 2, 3, 3, 1]


def test_a_group_game_has_no_undo_and_no_debugging(play):
    game = play("night-watch", seed=1)
    game.type("Ann")
    before = game.hash
    assert "no undo" in game.type("undo")
    assert "secrets" in game.type("/debug")
    assert game.hash == before
