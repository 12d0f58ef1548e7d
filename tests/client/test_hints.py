import pytest

from bunker_tui.engine.chance import Chance
from bunker_tui.games.adventure.solver import advice
from bunker_tui.games.adventure.solver.tracing import Tracer
from tests.games.adventure.solver.cottage import ANN, cottage
from tests.player import TO_SUCCESS, bundled_world


def hints(game):
    """The three steps' texts, and the line to type."""
    texts = [game.type("hint") for _ in range(3)]
    return texts, game.reply.hint.command


def follow(game, most=150):
    """Types what the hints say until they say nothing, and returns the lines."""
    lines = []
    while command := hints(game)[1]:
        lines.append(command)
        game.type(command)
        assert len(lines) <= most, "the hints go round in circles"
    return lines


@pytest.fixture
def small(tmp_path, play):
    return lambda more="": play(cottage(tmp_path, more))


def test_hints_go_from_a_nudge_to_the_line_in_the_authors_words(game):
    (nudge, clue, _), command = hints(game)
    first = bundled_world("bunker").rules.queries.adventure.hint[0]
    assert first.nudge in nudge and first.clue in clue and command == "east"


def test_following_hints_wins_and_goes_on_to_the_epilogue(game):
    follow(game)
    assert game.ending == "success" and game.view.over


def test_after_a_win_that_plays_on_hints_lead_to_the_epilogue(game):
    game.type(*TO_SUCCESS)
    assert len(follow(game)) == 1 and game.view.over


@pytest.mark.parametrize("seed", range(2))
def test_hints_win_the_second_adventure_however_the_player_strays(play, seed):
    game, chance, rules = play("relay"), Chance(seed), bundled_world("relay").rules
    for _ in range(8):
        for _ in range(6):
            game.type(hints(game)[1])
        for _ in range(5):
            moves = [a for a in rules.legal(game.view) if a.verb in ("go", "drop", "put")]
            game.session.act(chance.pick(moves))
    follow(game)
    assert game.ending == "success"


def test_hints_do_not_loop_when_each_is_worked_out_afresh(play):
    world = bundled_world("relay")
    game = play("relay")
    for _ in range(100):
        world.guide._adviser._plan = None
        if not (command := hints(game)[1]):
            break
        game.type(command)
    assert game.ending == "success"


def test_a_world_with_no_hints_of_its_own_gets_plain_ones(small):
    game = small()
    (_, clue, _), command = hints(game)
    assert "Attic" in clue and "take the key" in clue and command == "north"
    assert follow(game) == ["north", "take the key", "south", "east", "open the gate"]


def test_the_authors_word_on_where_a_thing_is_gives_way_once_it_has_been_moved(small):
    game = small('hint = [{ on = { target = "key" }, nudge = "Look up.", clue = "In the attic." }]')
    assert "Look up." in hints(game)[0][0]
    game.type("north", "take key", "south", "east", "drop key", "west")
    (nudge, clue, _), command = hints(game)
    assert "put down" in nudge and "Porch" in clue and command == "east"


def test_hints_get_a_thing_back_out_of_a_locked_box(small):
    box = 'name = "box", description = "Oak.", in = "attic", holds = "in", key = "doll"'
    game = small(f'things.box = {{ {box}, states = ["open", "closed", "locked"] }}')
    hints(game)
    game.type("take doll", "north", "take key", "put key in box", "close box", "lock box")
    game.type("south", "drop doll")
    assert follow(game)[:3] == ["take the doll", "north", "open the box"]
    assert game.ending == "out"


def test_hints_drop_a_thing_where_the_puzzle_needs_it(small):
    game = small('rooms.hall.exits.north = { to = "attic", when = { at = { doll = "porch" } } }')
    assert follow(game)[:3] == ["take the doll", "east", "drop the doll"]
    assert game.ending == "out"


def test_hints_fetch_what_is_needed_before_a_one_way_passage(small):
    game = small('rooms.porch.exits.west = { to = "hall", when = { not = {} } }')
    follow(game)
    assert game.ending == "out"


def test_hints_wait_for_a_timer_and_use_a_speech_example(small):
    game = small(
        f"""
        counters.clock = {{ max = 4 }}
        things.key.in = "ann"
        intents.beg.examples = ["may I have the key"]
        {ANN}
        [[rule]]
        every_turn = true
        count = {{ clock = 1 }}
        [[rule]]
        on = {{ intent = "beg" }}
        when = {{ counter = {{ clock = 3 }} }}
        move = {{ key = "player" }}
        """
    )
    assert follow(game) == [*["wait"] * 3, "may I have the key", "east", "open the gate"]


def test_a_lost_game_is_called_lost_until_it_is_undone(small):
    game = small('rule = [{ on = { verb = "eat", target = "key" }, move = { key = "nowhere" } }]')
    game.type("north", "eat key")
    texts, command = hints(game)
    assert "can't be won" in texts[0] and "undo" in texts[0] and command is None
    game.type("undo")
    assert hints(game)[1] == "take the key"


def test_past_its_bound_a_hint_does_not_claim_that_the_game_is_lost(small, monkeypatch):
    monkeypatch.setattr(advice, "HINT_WORK", 5)
    texts, command = hints(small())
    assert "could be worked out" in texts[0] and command is None


def test_in_a_group_game_the_hint_is_the_bots_move_and_can_be_typed(play):
    world = "last-lift"
    game = play(world, seed=3)
    for _ in range(5):
        if game.view.over:
            break
        wanted = bundled_world(world).bot(game.view, 0)
        game.type(hints(game)[1])
        assert (game.actions[0].verb, game.actions[0].target) == (wanted.verb, wanted.target)


def test_playing_does_not_import_the_solver(bunker):
    run = bunker("play", "--plain", "--no-save", input="look\n", env={"PYTHONVERBOSE": "1"})
    assert "adventure.rules" in run.stderr and "adventure.solver" not in run.stderr


def test_a_long_row_of_locked_doors_is_no_trouble(tmp_path, play):
    doors = range(25)
    more = ['rooms.porch.exits.east = "cell0"', 'things.gate.in = "cell25"']
    for n in (*doors, len(doors)):
        back = f"cell{n - 1}" if n else "porch"
        more.append(f'[rooms.cell{n}]\nname = "{n}"\ndescription = ""\nexits.west = "{back}"')
        if n in doors:
            more.append(f'exits.east = {{ to = "cell{n + 1}", locked = true, key = "pass{n}" }}')
            more.append(f'[things.pass{n}]\nname = "pass{n}"\ndescription = ""\nportable = true')
            more.append(f'in = "cell{n}"')
    game = play(cottage(tmp_path, "\n".join(more)))
    follow(game)
    assert game.ending == "out"


def test_a_world_too_large_for_hints_is_not_searched_again(small, monkeypatch):
    built = []
    monkeypatch.setattr(advice, "HINT_WORK", 5)
    monkeypatch.setattr(advice, "Tracer", lambda *args: built.append(args) or Tracer(*args))
    game = small()
    game.type("hint", "hint", "north", "hint")
    assert len(built) == 1
