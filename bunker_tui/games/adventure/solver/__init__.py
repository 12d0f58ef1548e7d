"""Searches an adventure through its real rules, for `bunker check` and for hints.

`tracing` runs the rules to learn what each action does, and `model` keeps the part that can
matter. `space` covers all its states, as sets (`diagrams`), while `planner` finds a single way
through them. `proof` and `advice` put the answers into words.
"""
