"""The keys of a world's `[wording]` table."""

from typing import Literal

# fmt: off
Phrase = Literal[
    "clock_pane", "people_pane", "things_pane", "thoughts_pane", "trust_pane", "round",
    "last_round", "setting", "name", "your_move", "your_answer", "finished", "look", "chat",
    "chatted",
    "nothing", "nobody", "someone", "something", "you", "time", "minutes", "power", "air",
    "air_level", "clock", "threat", "threat_to_all", "your_air", "their_air", "needs",
    "chance_now", "chance_later", "known", "unchecked", "both_know", "one_knows", "yours",
    "stolen", "held", "person", "clue", "favour", "owes_you", "you_owe", "grudge", "wronged_you",
    "suspected", "broke_word", "empty_threats", "real_threats", "yourself", "pact", "backing",
    "debt", "menace", "no_promises", "you_hold", "store", "with_you", "in_store", "was_stolen",
    "gone", "with_them", "note", "own_note", "found_note", "told_note", "hearsay", "gets_out",
    "odds", "guilt", "outlook", "trusts", "trust", "trust_pair", "cohesion", "holdings",
    "false_clue", "you_begin", "they_begin", "one_place", "two_places", "if_true", "trade_terms",
    "later_terms", "gift_terms", "threat_terms", "pact_terms", "bid_terms", "refusal_terms",
    "defiance_terms", "fight_terms", "breaks_promise", "keeps_promise", "a_clue", "air_gain",
    "others_air_gain", "power_gain", "stress_gain", "spill", "wins_trust", "loses_trust", "if_one",
    "if_two", "if_three", "span",
    "backer", "gate_rules", "gate_hold", "gate_strengths", "gate_stall",
    "gate_restart", "gate_rush", "gate_inside", "case_alone", "case_stay", "case_rush",
    "case_back", "case_backed", "case_both", "identity", "room", "rounds_left", "recalled",
]
# fmt: on
