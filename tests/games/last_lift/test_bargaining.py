"""Pacts, promises, deferred deals, haggling, threats, warnings, bids and the gate."""

from collections import Counter
from dataclasses import replace

import pytest

from bunker_tui.engine.action import Action
from bunker_tui.games.last_lift.bots import tactics
from bunker_tui.games.last_lift.text.briefing import thoughts
from bunker_tui.match.batch import play_game
from tests.games.last_lift.scenario import (
    MEDIATOR,
    SEATS,
    STRATEGIST,
    SURVIVOR,
    Scenario,
    setup,
    told,
    wild_game,
    world,
)


def allied(**options):
    return Scenario(**options).say(SURVIVOR, "pact strategist", "accept")


def on_credit():
    game = Scenario().play(survivor="defer mediator fuse clue-c").play(mediator="accept")
    return game.play()


def defied():
    return Scenario().skip_to(6).play(survivor="threaten mediator fuse").play(mediator="refuse")


def test_a_bystander_is_called_you_in_the_telling():
    game = Scenario().say(MEDIATOR, "pact survivor", "accept")
    assert "neither looks at you" in game.told(STRATEGIST)


def test_a_pact_binds_both_and_leaves_each_their_move():
    game = allied()
    assert set(game.state.promises) == {
        (SURVIVOR, STRATEGIST, "backing", 0),
        (STRATEGIST, SURVIVOR, "backing", 0),
    }
    assert (game.state.round, game.rules.waiting(game.state)) == (1, SEATS)
    assert game[SURVIVOR].trust[STRATEGIST] > 50


def test_the_third_resident_may_move_while_a_pact_waits_for_its_answer():
    game = Scenario().say(SURVIVOR, "pact strategist")
    assert game.rules.waiting(game.state) == (STRATEGIST, MEDIATOR)
    assert game.refusal(STRATEGIST, "search") == "answer_first"
    assert game.refusal(MEDIATOR, "search") is None


def test_words_are_limited_and_cannot_be_repeated_at_once():
    game = Scenario().say(SURVIVOR, "pact strategist", "refuse")
    assert game.refusal(SURVIVOR, "pact strategist") == "said_already"
    game.say(SURVIVOR, "warn mediator")
    assert game.refusal(SURVIVOR, "promise mediator backing") == "said_enough"


@pytest.mark.parametrize(
    ("choice", "kind"), [("back", "kept"), ("stay", "broke"), ("rush", "broke")]
)
def test_a_pact_is_kept_or_broken_at_the_gate(choice, kind):
    game = allied().skip_to(5).equip(SURVIVOR).play(survivor="escape")
    game.play(strategist=choice, mediator="stay")
    assert [each for each in game.kinds() if each in ("kept", "broke")] == [kind]


def test_a_pact_makes_a_bot_likelier_to_back():
    def backs(game):
        game[STRATEGIST].trust[SURVIVOR] = 50
        return game.skip_to(5).equip(SURVIVOR).play(survivor="escape").rate(STRATEGIST, "back")

    assert backs(allied()) > backs(Scenario()) + 40


def test_leaving_an_ally_outside_breaks_the_pact():
    game = allied(capacity=2).skip_to(5).equip(SURVIVOR).play(survivor="escape")
    assert "broke" in game.play(survivor="invite mediator").kinds()


def test_an_open_wrong_breaks_a_pact_and_frees_its_victim():
    game = allied().skip_to(6).play(survivor="siphon strategist")
    assert (game.state.promises, game[SURVIVOR].broken, game[STRATEGIST].broken) == ((), 1, 0)


def test_calling_a_pact_off_costs_less_than_breaking_it():
    game = allied().say(SURVIVOR, "renounce strategist")
    assert (game.state.promises, game[SURVIVOR].broken) == ((), 0)
    assert 40 < game[STRATEGIST].trust[SURVIVOR] < 50


def test_backing_and_air_are_prices():
    game = Scenario().play(survivor="offer mediator fuse backing").play(mediator="accept")
    assert game.state.holders["fuse"] == SURVIVOR
    assert game.view(STRATEGIST).promised(SURVIVOR, MEDIATOR)
    game = Scenario(rest=0)
    game[MEDIATOR].air = 2
    game.play(survivor="offer mediator fuse air").play(mediator="accept")
    assert (game[SURVIVOR].air, game[MEDIATOR].air) == (7, 4)


def test_a_deferred_price_falls_due_and_is_paid_at_no_cost_in_time():
    game = on_credit()
    assert (game.state.step, "clue-c" in game[MEDIATOR].notes) == ("due", False)
    before = game[MEDIATOR].trust[SURVIVOR]
    game.play(survivor="keep")
    assert "clue-c" in game[MEDIATOR].notes
    assert game[MEDIATOR].trust[SURVIVOR] > before
    assert (game.state.round, game.state.step, game.state.promises) == (3, "move", ())


def test_a_broken_promise_is_remembered_by_the_bystander_too():
    def credit(answer):
        game = on_credit().play(survivor=answer)
        return game.play(survivor="defer strategist clue-a clue-c").rate(STRATEGIST, "accept")

    assert credit("keep") > credit("renege") + 25


def test_paying_early_keeps_a_promise():
    game = Scenario().say(MEDIATOR, "promise survivor fuse").play(mediator="give survivor fuse")
    assert ("kept" in game.kinds(), game.state.promises) == (True, ())


def test_a_loan_comes_back():
    game = Scenario().play(survivor="defer mediator fuse fuse").play(mediator="accept").play()
    assert game.state.holders["fuse"] == SURVIVOR
    assert game.play(survivor="keep").state.holders["fuse"] == MEDIATOR


def test_nothing_can_be_promised_for_after_the_end():
    assert Scenario().skip_to(2).refusal(MEDIATOR, "promise survivor fuse") == "no_time"


def test_a_counter_offer_is_taken_or_left():
    game = Scenario().play(survivor="ask mediator fuse").play(mediator="counter clue-c")
    assert game.refusal(SURVIVOR, "counter clue-b") == "no_haggling"
    game.play(survivor="accept")
    assert (game.state.holders["fuse"], "clue-c" in game[MEDIATOR].notes) == (SURVIVOR, True)


def test_a_threat_may_win_a_thing_and_always_costs_trust():
    game = Scenario().play(survivor="threaten mediator fuse").play(mediator="accept")
    assert (game.state.holders["fuse"], game.state.promises) == (SURVIVOR, ())
    assert game[MEDIATOR].trust[SURVIVOR] < 50


def test_a_threat_made_good_frightens_more_than_an_empty_one():
    def gives_in(game):
        game[SURVIVOR].air = game[STRATEGIST].air = 8
        return game.play(survivor="threaten strategist clue-a").rate(STRATEGIST, "accept")

    assert gives_in(defied().play(survivor="siphon mediator")) > gives_in(defied().play()) + 40


def test_a_warning_is_believed_by_trust_and_evidence():
    slander = Scenario().say(MEDIATOR, "warn strategist")
    assert slander[STRATEGIST].trust[SURVIVOR] == 50 > slander[STRATEGIST].trust[MEDIATOR]
    witness = Scenario().play(survivor="steal mediator fuse", mediator="search")
    witness.say(STRATEGIST, "warn mediator")
    assert witness[MEDIATOR].trust[SURVIVOR] < 50
    assert witness[MEDIATOR].suspicion == {SURVIVOR: 100, STRATEGIST: 0}
    assert "It was Suvi" in witness.told(MEDIATOR)
    assert witness.kinds(SURVIVOR)[-1] == "whispered"


@pytest.mark.parametrize(("answer", "fight"), [("accept", False), ("refuse", True)])
def test_a_rival_claim_can_be_bought_off(answer, fight):
    game = Scenario().play(mediator="take crowbar", survivor="take crowbar")
    game.play(mediator="bid clue-b", survivor="insist").play(survivor=answer)
    assert ("won" in game.kinds(), "clue-b" not in game[SURVIVOR].notes) == (fight, fight)
    assert fight or game.state.holders["crowbar"] == MEDIATOR


def test_bots_use_every_kind_of_bargain_in_character():
    games = (play_game(world(), setup(seed)) for seed in range(80))
    done = Counter((deed.seat, deed.verb) for state in games for deed in state.history)
    for verb in ("pact", "promise", "warn", "renounce", "defer", "counter", "threaten", "bid"):
        assert any(done[seat, verb] for seat in SEATS), verb
    assert done[SURVIVOR, "threaten"] > done[STRATEGIST, "threaten"] > done[MEDIATOR, "threaten"]
    assert done[SURVIVOR, "renege"] > done[MEDIATOR, "renege"]


def test_a_bot_whose_tactic_has_failed_twice_takes_up_the_next():
    game = Scenario(theft=0)
    before = tactics.experience(game.schema, game.view(SURVIVOR)).tactic
    game.play(survivor="steal mediator fuse").play(survivor="steal strategist clue-a")
    view = game.view(SURVIVOR)
    assert (before, tactics.experience(game.schema, view).tactic) == ("steal", "threaten")
    assert game.rate(SURVIVOR, "steal") == 0
    assert "making threats" in thoughts(game.schema, view)[-1]


def test_the_gate_shows_the_odds_that_it_then_keeps_to():
    def at_the_gate(seed):
        game = Scenario("valves", seed=seed, jam=12).skip_to(5).equip(STRATEGIST).equip(SURVIVOR)
        return game.play(strategist="escape")

    assert "If you rush, you get out: 31% if Medina stands aside" in at_the_gate(0).told(SURVIVOR)
    game, states = at_the_gate(0), []
    for seed in range(300):
        state = replace(game.state, seed=seed)
        for seat, verb in ((MEDIATOR, "stay"), (SURVIVOR, "rush")):
            state, _ = game.rules.execute(state, Action(verb, seat=seat))
        states.append(state)
    assert sum(SURVIVOR in state.survivors for state in states) / 3 == pytest.approx(31, abs=6)


def test_the_gate_says_afterwards_why_it_went_as_it_did():
    game = Scenario().skip_to(6).play(strategist="siphon survivor").equip(STRATEGIST)
    game.play(strategist="escape").play(mediator="back", survivor="rush")
    for reason in ("Suvi had not forgiven you", "counting Medina", "comes at it with", "%"):
        assert reason in game.told(STRATEGIST).rpartition("You get out")[2]


def test_whoever_wins_the_place_needs_clues_of_their_own():
    def rushes(equipped):
        for seed in range(25):
            game = Scenario("valves", seed=seed, gate=0).skip_to(5).equip(STRATEGIST)
            game.equip(equipped).play(strategist="escape")
            yield from game.play(mediator="stay", survivor="rush").kinds()

    assert "fumbled" not in rushes(SURVIVOR)
    assert Counter(rushes(STRATEGIST))["fumbled"] > 5


def test_people_who_share_a_screen_see_what_is_public_once_and_no_secret():
    def shared(wrong):
        game = Scenario().play(by="")
        game.events.clear()
        game.play(
            by="",
            survivor=f"{wrong} mediator clue-c",
            strategist="steal mediator fuse",
            mediator="search",
        )
        return told([e for e in game.events if set(SEATS) <= set(e.audience)], MEDIATOR)

    assert shared("lie") == shared("share")
    assert "Suvi" in shared("lie")
    assert not any(secret in shared("lie") for secret in ("Noted", "eases", "archive"))


def test_the_others_hear_a_persons_own_words_but_not_a_whisper():
    game = Scenario()

    def heard(verb, target):
        _, outcome = game.rules.execute(
            game.state, Action(verb, target, seat=SURVIVOR, words="ahem")
        )
        return [seat for seat in SEATS if "ahem" in told(outcome.events, seat)]

    assert heard("pact", MEDIATOR) == heard("say", None) == [STRATEGIST, MEDIATOR]
    assert heard("warn", MEDIATOR) == [MEDIATOR]


def test_every_legal_action_is_accepted():
    rules = world().rules
    for state, action, _, _ in list(wild_game(3))[::5]:
        legal = rules.legal(rules.view(state, action.seat))
        assert legal
        assert all(rules.execute(state, each)[1].ok for each in legal)
