"""Rules 22 to 28: the three personalities, their briefings, and what they learn."""

from collections import Counter
from dataclasses import replace

import pytest

from bunker_tui.engine.outcome import WATCHER
from bunker_tui.games.last_lift.bots import learning
from bunker_tui.games.last_lift.state import CloseCall, PendingDecision, ResidentMemory, Strategy
from bunker_tui.games.last_lift.terms import LiftStep
from bunker_tui.games.last_lift.text.briefing import MOST_THOUGHTS, thoughts
from bunker_tui.match.batch import Batch, play_game
from bunker_tui.narrator.plain import panels_text
from tests.games.last_lift.scenario import (
    MEDIATOR,
    SEATS,
    STRATEGIST,
    SURVIVOR,
    Scenario,
    schema,
    setup,
    told,
    wild_game,
    world,
)


@pytest.fixture(scope="module")
def learned():
    """The records of a run in which all three learn, and their memory after it."""
    batch = Batch(world(), setup(learn="all").options)
    return list(batch.records(range(120))), batch.memory


def thinking(game, seat):
    return " ".join(thoughts(game.schema, game.view(seat)))


def test_rule_22_the_strategist_checks_what_he_is_told():
    def checks(seat, teller, clue):
        return Scenario().play(**{teller: f"share {seat} {clue}"}).skip_to(5).rate(seat, "check")

    assert checks(STRATEGIST, SURVIVOR, "clue-c") >= checks(MEDIATOR, SURVIVOR, "clue-c")
    game = Scenario().equip(STRATEGIST)
    game[STRATEGIST].notes["clue-c"] = game[SURVIVOR].notes["clue-c"]._replace(sure=False)
    trusting = game.rate(STRATEGIST, "check")
    game[STRATEGIST].suspicion[SURVIVOR], game[STRATEGIST].trust[SURVIVOR] = 80, 20
    assert game.rate(STRATEGIST, "check") > trusting


def test_rule_22_only_the_strategist_overthinks_and_only_under_pressure():
    game = Scenario()
    assert game.rate(STRATEGIST, "overthink") == 0
    for seat in SEATS:
        game[seat].stress = 8
    assert 10 < game.rate(STRATEGIST, "overthink") < 40
    assert game.rate(MEDIATOR, "overthink") == game.rate(SURVIVOR, "overthink") == 0


def test_rule_23_the_mediator_makes_peace_after_a_betrayal():
    def peace(seat, thief, clue):
        return Scenario().play(**{thief: f"steal {seat} {clue}"}).rate(seat, "reconcile")

    assert peace(MEDIATOR, SURVIVOR, "clue-b") > 40
    assert peace(STRATEGIST, SURVIVOR, "clue-a") == peace(SURVIVOR, MEDIATOR, "clue-c") == 0


def test_rule_23_the_mediator_is_the_easiest_to_deceive():
    def noticed(seat, liar, clue):
        games = (Scenario(seed=seed, calm=False) for seed in range(100))
        return sum("exposed" in game.play(**{liar: f"lie {seat} {clue}"}).kinds() for game in games)

    others = noticed(STRATEGIST, SURVIVOR, "clue-c"), noticed(SURVIVOR, STRATEGIST, "clue-a")
    assert noticed(MEDIATOR, SURVIVOR, "clue-c") < min(others)


def test_rule_24_scarcity_makes_the_survivor_selfish():
    def cheats(scarcity):
        game = Scenario(scarcity=scarcity).play(mediator="offer survivor clue-c clue-b")
        return game.rate(SURVIVOR, "cheat", "refuse")

    assert cheats("high") > cheats("low") + 20


def test_rule_24_the_survivor_loses_allies(learned):
    trusted = Counter()
    for record in learned[0]:
        for row in record["trust"].values():
            trusted.update(row)
    assert min(trusted, key=trusted.get) == SURVIVOR


@pytest.mark.parametrize("dilemma", schema().dilemma)
def test_rule_25_they_answer_the_same_dilemma_differently(dilemma):
    game = Scenario()
    game.state.matters = (PendingDecision(LiftStep.DILEMMA, SEATS, item=dilemma),)
    usual = {Counter(a.target for a in game.choices(s)).most_common(1)[0][0] for s in SEATS}
    assert len(usual) == len(schema().dilemma[dilemma].option)


def test_rule_25_they_stay_in_character_while_they_learn(learned):
    done = Counter((e["seat"], e["stance"]) for each in learned[0][60:] for e in each["events"])
    assert done[SURVIVOR, "betray"] >= 2 * done[MEDIATOR, "betray"]
    assert done[MEDIATOR, "help"] > 2 * max(done[STRATEGIST, "help"], done[SURVIVOR, "help"])


def test_rule_26_each_briefing_dwells_on_its_own_concerns():
    game = Scenario().play(strategist="steal mediator fuse").skip_to(6)
    game.play(strategist="siphon survivor")
    assert "1 of 3" in thinking(game, STRATEGIST)
    assert "I got caught stealing from Medina" in thinking(game, STRATEGIST)
    assert all(word in thinking(game, MEDIATOR) for word in ("Suvi", "hostile", "took air"))
    threat = game.schema.threat[game.view(SURVIVOR).threat].name
    assert threat in thinking(game, SURVIVOR).lower()
    assert "Stratton took air from me" in thinking(game, SURVIVOR)


def test_every_deed_that_a_resident_may_dwell_on_has_words():
    dwelt_on = {*schema().learning.remedy, "felled", "refused"}
    for kind, effect in schema().deed.items():
        assert bool(effect.recalled) == (
            effect.failed or effect.sort == "conflict" or kind in dwelt_on
        )


def test_rule_26_a_briefing_is_bounded_and_is_the_prompt_and_the_watchers_pane(learned):
    presenter, rules = world().presenter, world().rules
    late = play_game(world(), setup(5, learned[1], learn="all"))
    for state in (late, *(after for _, _, after, _ in wild_game(1))):
        watched = panels_text(presenter.panels(rules.view(state, WATCHER)))
        for seat in SEATS:
            view = rules.view(state, seat)
            own, prompt = thoughts(schema(), view), presenter.briefing(view).facts
            assert 0 < len(own) <= MOST_THOUGHTS
            assert len(" ".join(prompt)) < 3500
            assert all(thought in prompt and thought in watched for thought in own)


def test_rule_26_only_a_watcher_reads_a_thought_in_the_log():
    state, action, _, outcome = next(wild_game(2))
    thought = thoughts(schema(), world().rules.view(state, action.seat))[0]
    assert thought in told(outcome.events, WATCHER)
    assert not any(thought in told(outcome.events, seat) for seat in SEATS)


def test_rule_27_memory_is_ranked_and_bounded(learned):
    for seat in SEATS:
        mind = learning.read_mind(schema(), learned[1][seat])
        assert (mind.games, bool(mind.close_calls)) == (120, True)
        assert mind.survived == sum(seat in record["survivors"] for record in learned[0])
        weights = [s.tries + s.survived for s in mind.strategies if s.situation != learning.PLAN]
        assert weights == sorted(weights, reverse=True)

    limits = schema().learning.model_copy(update={"strategies": 6, "close_calls": 1})
    small = schema().model_copy(update={"learning": limits})
    state = play_game(world(), setup(3, learned[1], learn="all"))
    kept = learning.remembered(small, state.minds[MEDIATOR], state, MEDIATOR)
    whole = learning.remembered(schema(), state.minds[MEDIATOR], state, MEDIATOR)
    assert (kept.strategies, kept.close_calls) == (whole.strategies[:6], whole.close_calls[:1])


def test_rule_27_a_plan_gets_no_credit_for_a_persons_game():
    def as_a_person(view, seed):
        return replace(world().bot(view, seed), args={**world().bot(view, seed).args, "by": ""})

    state = play_game(world(), setup(3, learn="all"), {MEDIATOR: as_a_person})
    memory = world().study.learn({}, state)
    planned = [s for s in SEATS if memory[s]["strategies"][0]["situation"] == learning.PLAN]
    assert planned == [STRATEGIST, SURVIVOR]


def test_rule_28_a_threat_is_assessed_from_close_calls():
    mind = ResidentMemory(
        10, 2, close_calls=(CloseCall("robbed", 1), CloseCall("smoke", 8, fatal=6))
    )
    assert learning.assessments(schema(), mind) == [
        ("smoke", 75, 80, "take", "mask"),
        ("robbed", 0, 10, "wait", ""),
    ]
    assert learning.lessons(schema(), mind)["any/take:mask"] > 0


def test_rule_28_results_give_estimates_and_principles_and_failures_are_dropped():
    tallies = (("search", 400, 200), ("talk", 400, 80), ("take:crowbar", 40, 0))
    mind = ResidentMemory(840, 280, tuple(Strategy("uneasy-short", *tally) for tally in tallies))
    estimates, lessons = learning.estimates(schema(), mind), learning.lessons(schema(), mind)
    assert 20 < estimates["uneasy-short/talk"][0] < 33 < estimates["uneasy-short/search"][0] < 50
    assert learning.principles(lessons) == ["uneasy-short/search"]

    game = Scenario()
    assert any(action.target == "crowbar" for action in game.choices(SURVIVOR))
    game.state.minds[SURVIVOR], game.state.lessons[SURVIVOR] = mind, lessons
    assert not any(action.target == "crowbar" for action in game.choices(SURVIVOR))
    assert "never worked from here: take the crowbar" in thinking(game, SURVIVOR)


@pytest.mark.parametrize("best", schema().learning.plan)
def test_rule_28_the_plan_that_has_worked_is_followed(best):
    plans = schema().learning.plan
    tallies = tuple(Strategy("plan", name, 100, 50 if name == best else 20) for name in plans)
    assert learning.plan(schema(), ResidentMemory(400, 110, tallies)).move == best
