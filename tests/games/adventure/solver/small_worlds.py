"""Small adventures drawn at random."""

from pathlib import Path

from bunker_tui.engine.chance import Chance
from bunker_tui.engine.world import Identity
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.adventure.load import load

ROOMS = ("hall", "yard", "cell")
WAYS = ("north", "east", "down")
FLAGS = ("red", "blue")
OBJECTS = ("key", "box", "lever", "ann")
RULED_VERBS = ("take", "drop", "open", "use", "push", "examine", "give", "put", "wait")
HARD_TO_TYPE = ("pray", "kick", "map", "unlock")
"""Verbs with one phrase, which another verb or the program itself may have taken."""


def loaded(document):
    files = WorldFiles(Path("small"), {"world.toml": document})
    return load(files, Identity("small", "Small", "1", "", files.folder, False))


class Drawing:
    def __init__(self, seed):
        chance = Chance(seed, "small world")
        self.pick, self.maybe, self.below = chance.pick, chance.happens, chance.below

    def document(self):
        rules = [self.rule() for _ in range(2 + self.below(4))]
        for ending in ("won", "lost"):
            rule = {"on": self.trigger(), "when": self.condition(), "end": ending}
            rules.insert(self.below(len(rules) + 1), rule)
        return {
            "world": {"id": "small", "title": "Small"},
            "story": {"start": "hall"},
            "rooms": {name: self.named(name, exits=self.exits(name)) for name in ROOMS},
            "things": self.things(),
            "characters": {"ann": self.character()},
            "flags": {name: {} for name in FLAGS},
            "counters": {"clock": {"max": 3}},
            "phase": [{"id": "late", "when": {"flags": "red"}}, {"id": "early"}],
            "intents": {
                "plead": {"examples": ["please help"]} | self.sometimes(30, when=self.condition()),
                "agree": {"label": "..."},
            },
            "verbs": {
                "map": {"target": "none"},
                "kneel": {"phrases": ["kneel", *filter(self.rarely, ("pray", "kick", "unlock"))]},
            },
            "options": {"mode": {"values": {"plain": []} | self.sometimes(15, hard=["blue"])}},
            "rule": rules,
            "endings": {
                "won": {"title": "Won", "wins": True, "plays_on": self.maybe(15)},
                "lost": {"title": "Lost", "wins": False},
            },
        }

    def named(self, name, **keys):
        return {"name": name, "description": "Plain.", **keys}

    def rarely(self, _):
        return self.maybe(30)

    def sometimes(self, percent, **keys):
        return keys if self.maybe(percent) else {}

    def exits(self, room):
        exits = {
            way: {"to": to}
            | self.sometimes(15, when=self.condition())
            | self.sometimes(8, visible=self.condition())
            for way, to in zip(WAYS, ROOMS, strict=True)
            if to != room and self.maybe(60)
        }
        if room == "hall":
            lock = self.sometimes(60, key="key") | self.sometimes(50, door="lever")
            exits["down"] = {"to": "cell", "locked": True, **lock}
        return exits

    def things(self):
        states = self.pick([["open", "closed", "locked"], ["locked", "closed", "open"]])
        box = {"in": self.pick(ROOMS), "holds": "in", "states": states, "portable": self.maybe(25)}
        key = {"in": self.pick(["hall", "player", "yard", "box", "ann"]), "portable": True}
        key |= self.sometimes(15, wearable=True) | self.sometimes(15, holds="on")
        lever = {"in": "hall"} | self.sometimes(30, also_in="yard")
        lever |= self.sometimes(15, requests={"push": "plead"})
        lever |= self.sometimes(15, synonyms={"open": "push"})
        return {
            "box": self.named("box", **box, **self.sometimes(70, key="key")),
            "key": self.named("key", **key, **self.sometimes(10, visible=self.condition())),
            "lever": self.named("lever", **lever, **self.sometimes(15, visible=self.condition())),
        }

    def character(self):
        ways = self.sometimes(20, follows=self.condition()) | self.sometimes(
            20, heard=self.condition()
        )
        return self.named("Ann", max_trust=2, **{"in": self.pick(ROOMS)}, **ways)

    def condition(self, depth=0):
        if depth < 2 and self.maybe(25):
            a, b = self.condition(depth + 1), self.condition(depth + 1)
            return self.pick([{"not": a}, {"any": [a, b]}, a | b])
        return self.pick(
            [
                {"flags": self.pick(FLAGS)},
                {"not_flags": self.pick(FLAGS)},
                {"phase": self.pick(["early", "late"])},
                {"room": self.pick(ROOMS)},
                {"visited": self.pick(ROOMS)},
                {"carrying": self.pick(["key", "key", "box"])},
                {"here": self.pick(OBJECTS)},
                {"at": {"key": self.pick([*ROOMS, "box", "player", "worn", "ann"])}},
                {"state": {"box": self.pick(["open", "closed", "locked"])}},
                {"unlocked": "hall.down"},
                {"counter": {"clock": {self.pick(["min", "max"]): self.below(3)}}},
                {"trust": {"ann": 1}},
            ]
        )

    def trigger(self):
        verb, target = self.pick(RULED_VERBS), self.pick(OBJECTS)
        return self.pick(
            [
                *[{"verb": self.pick(RULED_VERBS[:6]), "target": target}] * 4,
                {"verb": verb},
                {"verb": verb, "second": self.pick([*OBJECTS, "nothing"])},
                {"verb": "use", "target": "key", "second": target},
                {"verb": "go", "target": self.pick([*ROOMS, *WAYS])},
                {"verb": self.pick(["push", "drop", "kick"]), "target": target, "second": "key"},
                {"verb": self.pick(HARD_TO_TYPE)},
                {"intent": "plead"},
                {"intent": "agree"},
                {"target": target} if self.maybe(80) else {},
            ]
        )

    def change(self):
        return self.pick(
            [
                *[{"set": self.pick(FLAGS)}] * 3,
                {"clear": self.pick(FLAGS)},
                {"move": {"key": self.pick(["nowhere", "player", "here", "box", "ann", "worn"])}},
                {
                    "move": {
                        self.pick(["player", "ann", "lever", "box"]): self.pick([*ROOMS, "here"])
                    }
                },
                {"move": {"player": self.pick(ROOMS), "key": "here"}},
                {"state": {"box": self.pick(["open", "locked"])}},
                {self.pick(["unlock", "unlock", "lock"]): "hall.down"},
                {"count": {"clock": self.pick([1, 1, 2, -1])}},
                {"reset": "clock"},
                {"trust": {"ann": self.pick([1, 1, -1])}},
                {"finish": True},
            ]
        )

    def rule(self):
        when = self.sometimes(70, when=self.condition())
        changes = self.change() | self.sometimes(30, **self.change())
        keys = when | self.sometimes(20, ask={"yes": {"intent": "agree"}, "no": {"verb": "pray"}})
        if self.maybe(25):
            return {"every_turn": True, **keys, **changes}
        if self.maybe(15):
            return {"on": self.trigger(), "refuse": True, "say": "No.", **keys}
        return {"on": self.trigger(), "after": self.maybe(30), **keys, **changes}


class Furnished(Drawing):
    """With two parts of the standard world model, such as light and chance."""

    FEATURES = ("dark", "seat", "capacity", "score", "words", "orders", "wander", "luck", "loss")

    def __init__(self, seed):
        super().__init__(seed)
        self.has = {self.FEATURES[seed // 1000 % len(self.FEATURES)], self.pick(self.FEATURES)}

    def only(self, feature, **keys):
        return keys if feature in self.has else {}

    def switch(self):
        return self.pick([True, True, self.plain_condition()])

    def plain_condition(self):
        """One that darkness may depend on."""
        return Drawing(self.below(10**6)).condition()

    def document(self):
        document = super().document()
        for room in document["rooms"].values():
            room |= self.only("dark", **self.sometimes(50, dark=self.switch()))
        for flag in document["flags"].values():
            flag |= self.only("score", points=self.pick([1, 2, -1]))
        hands = self.only("capacity", **self.sometimes(60, capacity=self.pick([0, 1, 1])))
        return document | {"player": hands | self.sometimes(30, description="Tall.")}

    def things(self):
        box, key, lever = (things := super().things()).values()
        key |= self.only("dark", light=self.switch(), switchable=self.maybe(50))
        lever |= self.only("dark", by_touch=self.maybe(30))
        box |= self.only("seat", enterable=self.pick(["in", "on"]), vehicle=self.maybe(50))
        box |= self.only("capacity", capacity=self.below(2), portable=True)
        lever |= self.only("words", settable=True, states=["1", "7"])
        return things

    def character(self):
        wanders = {"rooms": list(ROOMS[self.below(2) :]), "in_order": self.maybe(30)}
        wanders |= {"chance": self.pick([50, 100])} | self.sometimes(30, when=self.condition())
        ann = super().character() | self.only("wander", wanders=wanders)
        return ann | self.only("orders", obeys=self.switch(), **{"in": "hall"})

    def either(self, usual, *choices):
        choices = [choice for choice in choices if choice]
        return self.pick(choices) if choices and self.maybe(45) else usual

    def condition(self, depth=0):
        return self.either(
            super().condition(depth),
            self.only("dark", dark=self.maybe(50)),
            self.only("seat", aboard=self.pick(["box", "nothing"])),
            self.only("score", score={self.pick(["min", "max"]): self.below(3)}),
            self.only("words", state={"lever": "7"}),
            self.only("wander", here="ann"),
            self.only("orders", at={"ann": self.pick(ROOMS)}),
        )

    def trigger(self):
        exactly = {"verb": self.pick(["type", "set", "say"])} | self.sometimes(75, text="7")
        return self.either(
            super().trigger(),
            self.only("dark", verb=self.pick(["switch_on", "switch_off", "light"])),
            self.only("seat", verb=self.pick(["enter", "sit", "get_off"])),
            self.only("words", **exactly, **self.sometimes(25, target=["lever", "ann"])),
            self.only("orders", actor="ann", **self.sometimes(80, verb=self.pick(["take", "go"]))),
        )

    def change(self):
        return self.either(
            super().change(), self.only("seat", aboard=self.pick(["box", "nothing"]))
        )

    def rule(self):
        rule = super().rule() | self.only("luck", **self.sometimes(60, chance=50))
        rule |= self.sometimes(25 * ("on" in rule), **{"except": self.trigger()})
        return rule | self.only("loss", intended_loss=self.maybe(60))
