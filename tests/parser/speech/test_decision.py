from bunker_tui.parser.reading import Reader
from bunker_tui.parser.speech.decision import Evidence, decide
from tests.parser.speech.shop import intents

KNOWN = intents(
    grouped=("beg", "demand"),
    guarded=("argue",),
    **dict.fromkeys(["beg", "demand", "argue", "food", "date", "name", "rules", "other"], ()),
)


def decided(nearest=0.8, **scores):
    evidence = {name: Evidence(score, nearest) for name, score in scores.items()}
    guess = decide(Reader.MEANING, evidence, KNOWN)
    return guess.intent, guess.offers


def test_a_clear_winner_is_taken_and_the_next_kept_for_oops():
    assert decided(food=0.7, date=0.25, name=0.02) == ("food", ("date",))


def test_a_close_call_offers_three_at_most():
    assert decided(food=0.25, date=0.26, name=0.24, rules=0.23) == (None, ("date", "food", "name"))


def test_a_group_pools_its_scores():
    assert decided(beg=0.25, demand=0.3, food=0.4) == ("demand", ("food",))


def test_a_group_is_offered_once():
    assert decided(beg=0.21, demand=0.2, food=0.4) == (None, ("beg", "food"))


def test_a_guarded_intent_must_come_closer_to_be_offered():
    assert decided(food=0.2, date=0.2, argue=0.2) == (None, ("date", "food"))
    assert decided(food=0.3, argue=0.3) == (None, ("argue", "food"))


def test_a_guarded_intent_is_not_offered_from_far_behind():
    assert decided(food=0.4, date=0.4, argue=0.3) == (None, ("date", "food"))
    assert decided(other=0.4, argue=0.3) == ("other", ())


def test_a_guarded_intent_needs_more_to_be_taken():
    assert decided(food=0.24) == ("food", ())
    assert decided(argue=0.24) == (None, ("argue",))


def test_arguments_that_lead_only_together_bring_a_question():
    known = {name: each._replace(guarded=bool(each.group)) for name, each in KNOWN.items()}
    evidence = {"beg": Evidence(0.4, 0.8), "demand": Evidence(0.4, 0.8)}
    assert decide(Reader.MEANING, evidence | {"food": Evidence(0.39, 0.8)}, known).intent == "beg"
    guess = decide(Reader.MEANING, evidence | {"food": Evidence(0.41, 0.8)}, known)
    assert (guess.intent, guess.offers) == (None, ("beg", "food"))


def test_other_has_to_win_clearly_and_is_never_offered():
    assert decided(other=0.5, food=0.42) == (None, ("food",))
    assert decided(other=0.7, food=0.3) == ("other", ("food",))


def test_a_line_far_from_every_example_is_other():
    assert decided(nearest=0.1, food=0.9) == ("other", ())
