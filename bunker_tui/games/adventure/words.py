"""An adventure's vocabulary, for the reader."""

from collections import Counter

from bunker_tui.engine.action import GO, OTHER
from bunker_tui.engine.vocabulary import Cost, Intent, Noun, Request, Stance, Verb, Vocabulary
from bunker_tui.games.adventure.action_args import exact
from bunker_tui.games.adventure.changes import changes_of
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.rulebook import Rulebook, triggers_of
from bunker_tui.games.adventure.schema import Subject

_ANY_STANCE = frozenset(Stance)


def nouns_of(queries: WorldQueries) -> dict[str, Noun]:
    nouns = {}
    ruled: dict[str, list[str]] = {}
    for trigger in (trigger for rule in queries.adventure.rule for trigger in rule.on):
        for target in trigger.target:
            ruled.setdefault(target, []).extend(trigger.verb)
    for exit in (exit for room in queries.rooms.values() for exit in room.exits.values()):
        ruled.setdefault(exit.door or "", []).append("enter")
    for name, room in queries.rooms.items():
        phrases = _phrases(room.name, *room.aliases, room.label)
        nouns[name] = Noun(name, room.name, phrases, "room")
    for name, who in queries.characters.items():
        nouns[name] = Noun(name, who.name, _phrases(who.name, *who.aliases), "character")
    for name, thing in queries.things.items():
        phrases = _phrases(thing.name, *thing.aliases)
        own = frozenset([*thing.verbs, *thing.synonyms, *ruled.get(name, ())])
        noun = Noun(name, thing.name, phrases, "thing", thing.portable, thing.synonyms)
        nouns[name] = noun._replace(scenery=thing.scenery, verbs=own)
    for teller, who in queries.characters.items():
        for name in who.about:
            nouns[name] = nouns[name]._replace(tellers=(*nouns[name].tellers, teller))
    return nouns


def vocabulary_of(queries: WorldQueries, book: Rulebook, nouns: dict[str, Noun]) -> Vocabulary:
    changing = {
        name
        for rule in queries.adventure.rule
        for trigger in (rule.on if rule.ask or changes_of(rule) else ())
        for name in trigger.intent
    }
    losing = {
        name
        for rule in queries.adventure.rule
        for trigger in (
            rule.on if rule.end and not queries.adventure.endings[rule.end].wins else ()
        )
        for name in trigger.intent
    }
    intents = {
        name: Intent(
            name,
            intent.label or name.replace("_", " "),
            intent.examples,
            intent.meaning,
            intent.group,
            intent.guarded,
            _phrases(*intent.about),
            intent.secret_until,
            Cost.DECISIVE if intent.guarded else Cost.UNDOABLE if name in changing else Cost.ANSWER,
            _ANY_STANCE,
            intent.opposite,
            loses=name in losing,
        )
        for name, intent in queries.adventure.intents.items()
    }
    intents.setdefault(OTHER, Intent(OTHER, "just talking", ()))
    for who in queries.characters.values():
        for name, answer in who.answers.items():
            cost = Cost.DECISIVE if intents[answer.intent].guarded else Cost.ANSWER
            intents[name] = Intent(
                name, "", answer.asked, cost=cost, stances=_ANY_STANCE, refines=answer.intent
            )
    triggers = triggers_of(book.rules)
    settings = [
        name for thing in queries.things.values() if thing.settable for name in thing.states
    ]
    obeying = [n for n, who in queries.characters.items() if who.obeys is not None or who.declines]
    return Vocabulary(
        intents,
        {
            name: Verb(
                name, verb.phrases, verb.target, verb.second, _phrases(*verb.links), verb.text
            )
            for name, verb in queries.verbs.items()
        },
        tuple(
            Request(verb, nouns[name], intent)
            for name, thing in queries.things.items()
            for verb, intent in thing.requests.items()
        ),
        frozenset(character.name for character in queries.characters.values()),
        tuple(phrase for noun in nouns.values() for phrase in noun.phrases),
        frozenset(
            room
            for rule in queries.adventure.rule
            if any(GO in trigger.verb and "out" in trigger.target for trigger in rule.on)
            for room in rule.when.room or queries.rooms
        ),
        queries.adventure.story.start,
        {
            name: thing.in_
            for name, thing in queries.things.items()
            if thing.in_ in queries.rooms and not (thing.portable or thing.also_in)
        },
        exact_words=frozenset([*(exact(text) for on in triggers for text in on.text), *settings]),
        passwords=frozenset(book.passwords),
        takes_orders=frozenset([*(name for on in triggers for name in on.actor), *obeying]),
        subjects=_subjects(queries, nouns),
    )


def _subjects(queries: WorldQueries, nouns: dict[str, Noun]) -> dict[str, Noun]:
    people = queries.characters.items()
    uses = Counter(answer.subject for _, who in people for answer in who.answers.values())
    names = dict.fromkeys([*queries.adventure.subjects, *(n for _, w in people for n in w.unknown)])
    subjects = {}
    for name in sorted(names, key=lambda name: -uses[name]):
        written = queries.adventure.subjects.get(name) or Subject.model_construct()
        phrases = _phrases(*written.names, *(nouns[name].phrases if name in nouns else ()))
        tellers = tuple(teller for teller, who in people if name in who.unknown)
        pronouns = _phrases(*written.pronouns)
        subjects[name] = Noun(name, phrases[0], phrases, tellers=tellers, pronouns=pronouns)
    return subjects


def _phrases(*names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(" ".join(name.casefold().split()) for name in names if name.strip()))
