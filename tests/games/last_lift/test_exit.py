"""Rules 1 to 8 and 19 to 21: the lift, the set-up and the clock."""

import re

import pytest

from bunker_tui.engine.outcome import WATCHER
from bunker_tui.games.last_lift import odds
from bunker_tui.games.last_lift.outlook import difficulty, outlook
from bunker_tui.games.last_lift.resolving.clock import progress_hash
from tests.games.last_lift.scenario import (
    MEDIATOR,
    SEATS,
    STRATEGIST,
    SURVIVOR,
    Scenario,
    record,
    schema,
    setup,
    wild_game,
    world,
)


@pytest.fixture(scope="module")
def setups():
    return [record(world().rules.start(setup(seed)))["setup"] for seed in range(200)]


def at_the_gate(left=5, **options):
    return Scenario(**options).skip_to(left).equip(STRATEGIST).play(strategist="escape")


def test_rule_1_the_lift_carries_one_by_default():
    assert setup().options["capacity"] == 1
    game = at_the_gate().play(mediator="back", survivor="stay")
    assert (game.state.ended, game.state.survivors) == ("escape", (STRATEGIST,))


def test_rule_1_with_capacity_two_the_starter_picks_a_companion():
    game = at_the_gate(capacity=2).play(strategist="invite survivor").play(mediator="stay")
    assert game.state.survivors == (STRATEGIST, SURVIVOR)


@pytest.mark.parametrize("attempt", ["escape", "force", "rush"])
def test_rule_2_nobody_leaves_once_the_lift_has_gone(attempt):
    game = at_the_gate(left=2).play(mediator="back", survivor="stay").equip(SURVIVOR)
    assert game.refusal(SURVIVOR, attempt) == "no_place"
    assert game.state.survivors == (STRATEGIST,)


def test_rule_2_of_two_who_start_the_lift_at_once_one_is_inside():
    game = Scenario("valves").skip_to(5).equip(STRATEGIST).equip(SURVIVOR)
    game.play(strategist="escape", survivor="escape")
    assert (game.kinds().count("started"), game.kinds().count("beaten")) == (1, 1)
    assert len(game.state.matters[0].seats) == 1


def test_rule_3_a_rush_may_change_who_survives_but_never_how_many():
    games = [at_the_gate(seed=seed).equip(SEATS[1 + seed % 2]) for seed in range(60)]
    games = [game.play(mediator="rush", survivor="rush") for game in games]
    assert {game.state.survivors for game in games if game.state.ended} == {
        (seat,) for seat in SEATS
    }


def test_rule_3_a_jam_in_the_last_round_leaves_no_survivor():
    game = at_the_gate(left=1, jam=50).play(mediator="rush", survivor="rush")
    assert (record(game.state)["ended"], record(game.state)["survivors"]) == ("time", [])


@pytest.mark.parametrize("capacity", [1, 2])
def test_rule_4_the_outlook_is_sorted_and_always_holds_the_true_end(capacity):
    for seed in range(6):
        states = [after for _, _, after, _ in wild_game(seed, capacity)]
        for state in states:
            prospects = world().rules.view(state, WATCHER).prospects
            chances = [prospect.chance for prospect in prospects]
            assert chances == sorted(chances, reverse=True)
            assert 97 <= sum(chances) <= 103
            assert states[-1].survivors in [prospect.survivors for prospect in prospects]


def test_rule_4_the_best_equipped_has_the_best_chance():
    game = Scenario().skip_to(4).equip(SURVIVOR)
    assert outlook(game.schema, game.state)[0].survivors == (SURVIVOR,)


def test_rule_4_a_set_that_has_become_impossible_is_dropped():
    game = at_the_gate(left=1, capacity=2)
    assert (MEDIATOR, SURVIVOR) not in [each.survivors for each in outlook(game.schema, game.state)]


def test_rule_4_moral_difficulty_follows_trust_stress_and_time():
    game = Scenario()
    figures = [difficulty(game.schema, game.state, (STRATEGIST,))]
    game[STRATEGIST].trust[MEDIATOR] = 90
    figures.append(difficulty(game.schema, game.state, (STRATEGIST,)))
    game[STRATEGIST].stress = 8
    figures.append(difficulty(game.schema, game.state, (STRATEGIST,)))
    assert figures == sorted(set(figures))
    assert difficulty(game.schema, game.skip_to(1).state, (STRATEGIST,)) < figures[-1]


def test_rule_5_a_seed_fixes_the_set_up():
    start = world().rules.start
    assert start(setup(7)) == start(setup(7))
    assert start(setup(7)).layout != start(setup(8)).layout


def test_rule_5_with_no_seed_one_is_drawn_and_shown_at_the_end(bunker):
    def game(*args):
        played = bunker("play", "last-lift", "--no-save", "--seat", "none", "--plain", *args)
        return played.stdout.partition("Round 1 ")

    opening, _, rest = game()
    seed = re.search(r"Seed (\d+).*\n+", rest)
    assert seed[1] not in opening + rest[: seed.start()]
    given_opening, _, given_rest = game("--seed", seed[1])
    assert seed[0].strip() in given_opening
    assert given_rest.split() == rest.replace(seed[0], "").split()


def test_a_drawn_seed_stays_out_of_a_resumed_game_and_its_report():
    drawn, rules = setup(987654321)._replace(drawn=True), world().rules
    state = rules.restore(rules.delta(rules.start(drawn)), drawn)
    assert record(state)["seed"] is None
    assert "987654321" not in f"{rules.opening(state)}{world().study.story(state)}"


def test_rule_6_seeds_vary_puzzle_scarcity_dilemmas_and_holdings(setups):
    dilemmas = {each["dilemma"] for each in setups}
    assert len({each["puzzle"] for each in setups}) >= 4
    assert {each["scarcity"] for each in setups} == {"low", "medium", "high"}
    assert len(dilemmas) >= 6
    assert {schema().dilemma[name].level for name in dilemmas} == {1, 2, 3}
    for seat in SEATS:
        assert any("fuse" in each["holdings"][seat] for each in setups)


def test_rule_6_the_puzzles_play_differently():
    assert Scenario("code").refusal(SURVIVOR, "crank") == "no_crank"
    assert Scenario("dynamo").refusal(SURVIVOR, "crank") is None
    assert Scenario("valves").skip_to(5).play(survivor="escape")[SURVIVOR].air == 6
    assert Scenario("code").skip_to(5).play(survivor="escape")[SURVIVOR].air == 8
    fuse_only = {
        n: odds.readiness(schema(), schema().puzzle[n], ["fuse"], 3) for n in schema().puzzle
    }
    assert fuse_only["winch"] < fuse_only["code"] == 100

    def stalls(answer):
        games = (at_the_gate(puzzle="brake", seed=seed) for seed in range(10))
        return sum("stalled" in g.play(mediator=answer, survivor="stay").kinds() for g in games)

    assert stalls("stay") > stalls("back") == 0


def test_rule_7_nobody_starts_with_everything_but_together_they_do(setups):
    for each in setups:
        needs, holdings = set(each["needs"]), each["holdings"].values()
        assert not any(needs <= set(held) for held in holdings)
        assert needs <= {item for held in holdings for item in held}


@pytest.mark.parametrize("scarcity", ["low", "medium", "high"])
@pytest.mark.parametrize("puzzle", ["code", "winch", "valves", "dynamo", "brake"])
def test_rule_7_residents_who_work_together_get_one_of_them_out(puzzle, scarcity):
    game = Scenario(puzzle, scarcity=scarcity)
    game.play(by="", strategist="share mediator clue-a", survivor="share mediator clue-c")
    while not game.state.ended:
        if game.state.step == "gate":
            game.play(strategist="back", survivor="back")
        elif game.state.power >= 80:
            game.play(mediator="escape")
        else:
            game.play(**{s: "crank" for s in SEATS if puzzle == "dynamo" and game[s].air})
    assert game.state.survivors == (MEDIATOR,)


def test_rule_8_each_resident_starts_with_a_different_clue(setups):
    for each in setups:
        clues = [i for held in each["holdings"].values() for i in held if i.startswith("clue")]
        assert sorted(clues) == ["clue-a", "clue-b", "clue-c"]


def test_rule_19_safe_options_close_and_desperate_ones_open():
    def refusals(left):
        moves = ("take mask", "search", "siphon mediator", "force")
        return [Scenario().skip_to(left).refusal(SURVIVOR, each) for each in moves]

    assert refusals(10) == [None, None, "not_yet", "not_yet"]
    assert refusals(6) == [None, None, None, "not_yet"]
    assert refusals(2) == ["closed", "closed", None, None]


def test_rule_19_threats_grow():
    def air_lost(left):
        games = (Scenario(seed=seed, calm=False, rest=0).skip_to(left).play() for seed in range(40))
        return sum(8 - game[seat].air for game in games for seat in SEATS)

    assert 0 < air_lost(10) < air_lost(6) < air_lost(2)


def test_rule_20_when_time_runs_out_everyone_is_lost():
    game = Scenario()
    for _ in range(game.state.layout.rounds):
        game.play(by="")
    assert (game.state.ended, game.state.survivors) == ("time", ())
    assert not any(game.view(seat).ending.wins for seat in SEATS)


def test_rule_21_five_still_rounds_end_a_game_among_bots():
    game = Scenario()
    game.state.progress = progress_hash(game.state)
    game.idle(4)
    assert game.state.ended is None
    game.idle(1)
    assert (game.state.ended, game.state.survivors) == ("stagnation", ())


def test_rule_21_progress_starts_the_count_again():
    game = Scenario()
    game.idle(4)
    game.play(survivor="take mask")
    game.idle(4)
    assert game.state.ended is None
