"""Searches an adventure through its real rules, for `bunker check` and for hints.

`tracing` runs the rules to learn what each action does, `typeable` asks the parser which actions a
player can give, and `model` keeps the part that can matter. `space` covers all its states, as sets
(`diagrams`), while `planner` finds a single way through them. `verdict` (for `check`) and `advice`
(for hints) are the ways in.
"""
