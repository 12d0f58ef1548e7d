"""Worlds that are large in one way each, and whose verdict is known."""

import tomli_w

SYLLABLES = [consonant + vowel for consonant in "bdfgkmnprstvz" for vowel in "aeiou"]


def word(number):
    """A made-up word, different for each number."""
    return "".join(SYLLABLES[(number // 65**place + 7 * place) % 65] for place in range(3))


def written(folder, document):
    hall = {
        "world": {"id": "large", "title": "Large"},
        "story": {"start": "hall"},
        "rooms": {"hall": {"name": "Hall", "description": "Bare."}},
        "endings": {"won": {"title": "Won", "wins": True}},
    }
    (folder / "world.toml").write_text(tomli_w.dumps(hall | document), encoding="utf-8")
    return folder


def fuses(count, once=True, trap=False):
    """Each button lights a fuse of its own, by an every-turn rule. A jump wins once all are lit."""
    things, flags, rules = {}, {"broken": {}}, []
    for number in range(count):
        name, pushed, lit = word(number), f"pushed{number}", f"lit{number}"
        things[name] = {"name": name, "description": "A button.", "in": "hall"}
        flags |= {pushed: {}, lit: {}}
        when = {"flags": pushed, "not_flags": [lit] * once}
        rules += [{"on": {"verb": "push", "target": name}, "set": pushed}]
        rules += [{"every_turn": True, "when": when, "set": lit}]
    ready = {"flags": [f"lit{number}" for number in range(count)], "not_flags": "broken"}
    rules += [{"on": {"verb": "jump"}, "when": ready, "end": "won"}]
    rules += [{"on": {"verb": "kick", "target": word(0)}, "set": "broken"}] * trap
    return {"things": things, "flags": flags, "rule": rules}


def sayings(name):
    starts = ("tell me of", "what about", "I wonder about", "describe", "any news of")
    return [f"{start} {name}" for start in starts]


def gossip(count):
    """Each intent sets a flag of its own, and the last one wins."""
    names = [word(number) for number in range(count)]
    rules = [{"on": {"intent": n}, "when": {"not_flags": n}, "set": n} for n in names[:-1]]
    return {
        "characters": {"ann": {"name": "Ann", "description": "Stern.", "in": "hall"}},
        "intents": {name: {"examples": sayings(name)} for name in names},
        "flags": {name: {} for name in names},
        "rule": [*rules, {"on": {"intent": names[-1]}, "end": "won"}],
    }


def debate(positions):
    """With --set ann=stubborn, each position falls to either of two sets of its four points, one
    of which is shared with the next. Some points draw an objection, and some are contradicted."""
    points, claims = {}, {}
    for number in range(positions):
        a, b, c, d, shared = (word(4 * number + n) for n in range(5))
        held = {"flags": ["stubborn", *[f"claim{number - 1}"] * (number > 0)]}
        for name in (a, b, c, d):
            points[name] = {"to": "ann", "examples": sayings(name), "grant": "Ann: True."}
            points[name] |= {"when": {"flags": "stubborn"}, "early": "Ann: Later."}
        points[b] |= {"objection": "Ann: But.", "met_by": [c]}
        points[d] |= {"contradicts": [a], "caught": "Ann: You said otherwise."}
        sets = [[a, b], [c, d, *[shared] * (number + 1 < positions)]]
        claims[f"claim{number}"] = {"claim": "No.", "when": held, "falls_to": sets, "yields": "Oh."}
    convinced = {"any": [{"not_flags": "stubborn"}, {"flags": list(claims)}]}
    return {
        "characters": {"ann": {"name": "Ann", "description": "Stern.", "in": "hall"}},
        "flags": {"stubborn": {}},
        "options": {"ann": {"values": {"gentle": [], "stubborn": ["stubborn"]}}},
        "points": points,
        "positions": claims,
        "rule": [{"on": {"verb": "jump"}, "when": convinced, "end": "won"}],
    }
