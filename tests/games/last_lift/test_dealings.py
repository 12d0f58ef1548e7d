"""Rules 9 to 18: things, knowledge and trust."""

import pytest

from bunker_tui.games.last_lift.text.gate import readiness
from bunker_tui.games.last_lift.trust import cohesion, pair_trust
from tests.games.last_lift.scenario import MEDIATOR, SEATS, STRATEGIST, SURVIVOR, Scenario, record


def rivals(**options):
    return Scenario(**options).play(mediator="take crowbar", survivor="take crowbar")


def lied_to(**options):
    return Scenario(**options).play(survivor="lie mediator clue-c")


def test_rule_9_a_claimed_thing_is_gone_for_the_others():
    game = Scenario().play(survivor="take crowbar")
    assert game.refusal(MEDIATOR, "take crowbar") == "not_in_store"
    assert "Suvi has it" in game.told(MEDIATOR)


def test_rule_9_rival_claims_are_negotiated():
    game = rivals()
    assert (game.state.step, game.state.asked()) == ("claim", (MEDIATOR, SURVIVOR))
    game.play(mediator="yield", survivor="insist")
    assert (game.state.holders["crowbar"], game[SURVIVOR].owes) == (SURVIVOR, {MEDIATOR: 1})


def test_rule_9_rivals_who_both_insist_fight_for_it():
    games = [rivals(seed=seed).play(mediator="insist", survivor="insist") for seed in range(12)]
    assert {game.state.holders["crowbar"] for game in games} == {MEDIATOR, SURVIVOR}
    assert {game[seat].air for game in games for seat in (MEDIATOR, SURVIVOR)} == {7}


def test_rule_10_a_discovery_is_private_until_it_is_shared():
    games = (Scenario(seed=seed).play(survivor="search") for seed in range(50))
    game = next(game for game in games if "clue-a" in game[SURVIVOR].notes)
    assert game[SURVIVOR].notes["clue-a"].source == "archive"
    assert game.view(MEDIATOR).told[SURVIVOR] == ("clue-c",)
    assert not {"found", "learned"} & set(game.kinds(MEDIATOR))
    game.play(survivor="share mediator clue-a")
    assert game[MEDIATOR].notes["clue-a"] == (SURVIVOR, game.state.layout.answers["clue-a"], False)


def test_rule_11_each_withheld_clue_costs_the_others():
    game = Scenario()
    chances = [readiness(game.schema, game.view(MEDIATOR))]
    for seat, clue in ((STRATEGIST, "clue-a"), (SURVIVOR, "clue-c")):
        game.play(**{seat: f"share mediator {clue}"})
        chances.append(readiness(game.schema, game.view(MEDIATOR)))
    assert chances == [20, 45, 100]


def test_rule_11_the_way_round_is_slower_and_riskier():
    searches = [Scenario(seed=seed).play(survivor="search").kinds() for seed in range(20)]
    assert 0 < sum("found" in kinds for kinds in searches) < 15
    forcings = [Scenario(seed=seed).skip_to(2).play(survivor="force").kinds() for seed in range(40)]
    assert 0 < sum("forced" in kinds for kinds in forcings) < 15


def test_rule_12_sharing_costs_air_and_is_seen_by_all():
    game = Scenario().play(strategist="share mediator clue-a")
    assert game[STRATEGIST].air == 7
    assert game.view(SURVIVOR).told[MEDIATOR] == ("clue-b", "clue-a")


@pytest.mark.parametrize("test", ["check", "accuse survivor", "escape"])
def test_rule_12_a_lie_can_be_found_out(test):
    game = lied_to().skip_to(5)
    assert game[MEDIATOR].notes["clue-c"].value != game.state.layout.answers["clue-c"]
    game.play(mediator=test)
    assert "exposed" in game.kinds(MEDIATOR)
    assert "started" not in game.kinds()
    assert "clue-c" not in game[MEDIATOR].notes


@pytest.mark.parametrize(("stress", "noticed"), [(0, False), (5, True)])
def test_under_pressure_a_lie_or_a_theft_is_noticed(stress, noticed):
    for wrong, found_out in (("lie mediator clue-c", "exposed"), ("steal mediator fuse", "caught")):
        game = Scenario(shaking=100)
        game[SURVIVOR].stress = stress
        game.play(survivor=wrong, mediator="take torch")
        assert (found_out in game.kinds(MEDIATOR)) == noticed


@pytest.mark.parametrize("found_by", ["check", "escape"])
def test_a_lie_passed_on_in_good_faith_is_held_against_the_liar(found_by):
    game = lied_to().skip_to(6).say(MEDIATOR, "pact strategist", "accept")
    pact = game.play(mediator="share strategist clue-c").state.promises
    game.play(strategist=found_by)
    blamed = [(d.kind, d.seat) for d in game.state.history if d.kind in ("mistaken", "exposed")]
    assert blamed == [("mistaken", MEDIATOR), ("exposed", SURVIVOR)]
    assert game.state.promises == pact
    assert not game[STRATEGIST].grudges
    assert "clue-c" not in {*game[STRATEGIST].notes, *game[MEDIATOR].notes}


def test_a_true_clue_that_is_passed_on_falsely_is_the_tellers_own_lie():
    game = Scenario().play(survivor="share mediator clue-c").play(mediator="lie strategist clue-c")
    assert MEDIATOR in game.play(strategist="check")[STRATEGIST].grudges


@pytest.mark.parametrize(("reputation", "gets_away"), [(0, False), (10, True)])
def test_a_good_name_covers_a_theft_and_a_denial(reputation, gets_away):
    for theft, sign in ((0, "caught"), (100, "convicted")):
        game = Scenario(theft=theft, good_name=10)
        game[MEDIATOR].reputation = reputation
        game.play(mediator="steal survivor clue-c", survivor="take torch")
        game.play(survivor="accuse mediator")
        assert (sign not in game.kinds()) == gets_away


def test_rule_12_the_meter_tests_a_clue_as_it_is_told():
    game = Scenario().play(mediator="take meter").play(survivor="lie mediator clue-c")
    assert "exposed" in game.kinds(MEDIATOR)


def test_rule_12_either_side_of_a_trade_may_lie():
    game = Scenario().play(survivor="bluff mediator clue-b clue-c").play(mediator="cheat")
    for seat, clue in ((SURVIVOR, "clue-b"), (MEDIATOR, "clue-c")):
        assert game[seat].notes[clue].value != game.state.layout.answers[clue]


def test_rule_13_trust_starts_at_a_half_and_is_averaged():
    start = record(Scenario().state)
    assert {value for row in start["trust"].values() for value in row.values()} == {0.5}
    trust = {"a": {"b": 80, "c": 0}, "b": {"a": 40, "c": 100}, "c": {"a": 20, "b": 60}}
    assert pair_trust(trust, "a", "b") == pair_trust(trust, "b", "a") == 0.6
    assert cohesion(trust) == pytest.approx((0.6 + 0.1 + 0.8) / 3)


def test_rule_13_trust_stops_at_zero_and_one():
    game = Scenario()
    for _ in range(9):
        game.play(strategist="talk mediator", survivor="steal mediator fuse")
        game[MEDIATOR].air = 8
    assert record(game.state)["trust"][MEDIATOR] == {STRATEGIST: 1, SURVIVOR: 0}


def test_rule_14_every_dealing_is_kept_with_its_context_outcome_and_effect():
    game = Scenario().play(survivor="offer mediator fuse clue-c").play(mediator="accept")
    game.play(strategist="ask survivor fuse").play(survivor="refuse")
    game.play(strategist="steal survivor fuse", mediator="talk strategist")
    kept = [
        (each["round"], each["sort"], each["outcome"], each["target"], each["item"], each["trust"])
        for each in record(game.state)["events"]
        if each["sort"]
    ]
    assert kept == [
        (1, "collaboration", "traded", SURVIVOR, "fuse", 0.08),
        (2, "disagreement", "refused", STRATEGIST, "fuse", -0.05),
        (3, "support", "talked", STRATEGIST, None, 0.07),
        (3, "conflict", "caught", SURVIVOR, "fuse", -0.22),
    ]


def test_rule_15_betrayal_pays_and_costs_trust():
    game = Scenario()
    before = readiness(game.schema, game.view(SURVIVOR))
    game.play(survivor="steal mediator fuse", mediator="talk strategist")
    assert readiness(game.schema, game.view(SURVIVOR)) > before
    assert game[MEDIATOR].suspicion[SURVIVOR] > 0
    assert game[STRATEGIST].trust[SURVIVOR] < 50
    game.play(mediator="accuse survivor")
    assert game[MEDIATOR].trust[SURVIVOR] < 30
    assert game.state.holders["fuse"] == MEDIATOR


def test_rule_15_betrayal_makes_later_cooperation_harder():
    def after(first):
        game = Scenario().play(survivor=first)
        before = game[STRATEGIST].trust[SURVIVOR]
        gained = game.play(survivor="talk strategist")[STRATEGIST].trust[SURVIVOR] - before
        game.play(survivor="offer strategist clue-a clue-c")
        return gained, game.rate(STRATEGIST, "accept")

    betrayed, unharmed = after("steal strategist clue-a"), after("wait")
    assert betrayed[0] < unharmed[0]
    assert betrayed[1] < unharmed[1]


def test_rule_16_help_raises_trust_and_leaves_a_debt():
    game = Scenario()
    game[SURVIVOR].air = 2
    game.play(mediator="help survivor", survivor="search")
    assert (game[SURVIVOR].air, game[MEDIATOR].air) == (4, 7)
    assert game[SURVIVOR].trust[MEDIATOR] > 50
    assert game[SURVIVOR].owes == {MEDIATOR: 1}


def test_rule_17_a_selfish_way_forward_harms_another_and_costs_reputation():
    game = Scenario(rest=0).skip_to(6)
    game[SURVIVOR].air = 2
    game.play(survivor="siphon mediator")
    assert (game[SURVIVOR].air, game[MEDIATOR].air) == (4, 6)
    assert game[SURVIVOR].reputation < 0
    assert game[STRATEGIST].trust[SURVIVOR] < 50


def test_rule_17_the_others_act_on_a_reputation():
    def backing(reputation):
        game = Scenario().skip_to(5).equip(SURVIVOR).play(survivor="escape")
        game[SURVIVOR].reputation = reputation
        return game.rate(STRATEGIST, "back")

    assert backing(10) > backing(-10) + 30


@pytest.mark.parametrize("seat", SEATS)
def test_rule_18_the_lower_the_trust_the_less_they_share(seat):
    asker = SEATS[SEATS.index(seat) - 1]

    def grants(trust):
        game = Scenario()
        game.play(**{asker: f"ask {seat} {game.state.told[seat][0]}"})
        game[seat].trust[asker] = trust
        return game.rate(seat, "accept")

    assert grants(5) <= grants(50) <= grants(95)
    assert grants(95) > grants(5) + 50


def test_rule_15_a_victim_who_trusts_the_thief_is_off_their_guard():
    def thefts(trust):
        games = [Scenario(seed=seed, theft=50, off_guard=20) for seed in range(30)]
        for game in games:
            game[MEDIATOR].trust[SURVIVOR] = trust
            game.play(survivor="steal mediator fuse", mediator="search")
        return sum("stole" in game.kinds() for game in games)

    assert thefts(10) < thefts(50) < thefts(90)
