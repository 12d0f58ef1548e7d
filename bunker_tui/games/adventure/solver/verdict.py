"""Searches a world under each setting of its options, and joins the results into one proof."""

from collections.abc import Iterable, Mapping
from typing import Any

from bunker_tui.engine.guide import CanType, Finding, Proof
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.adventure.rules import AdventureRules
from bunker_tui.games.adventure.solver.diagrams import TooLargeError
from bunker_tui.games.adventure.solver.lint import lint
from bunker_tui.games.adventure.solver.proof import Prover
from bunker_tui.games.adventure.solver.starts import settings
from bunker_tui.games.adventure.solver.unreachable import Unreachable

_NO_WIN = "No ending wins. Add one with wins = true."
_CUT_SHORT = (
    "The search reached its bound before it had covered every state, so there may be dead ends,"
    " or parts out of reach, that are not reported. A world is quicker to search with fewer"
    " portable containers, no player.capacity, and smaller counters."
)


def prove(
    rules: AdventureRules, files: WorldFiles, can_type: CanType, options: Mapping[str, Any]
) -> Proof:
    """Dead ends are looked for in the settings that agree with the options. A room, a rule or an
    ending is out of reach only if it is so in every setting."""
    adventure = rules.queries.adventure
    provers: list[Prover] = []
    unreachable = Unreachable(rules, files)
    try:
        chosen = list(settings(rules, options))
        for starts in chosen:
            provers.append(prover := Prover(rules, files, can_type, starts))
            prover.prove(unreachable)
        searched = [[start.state for start in starts] for starts in chosen]
        for starts in settings(rules, {}):
            if unreachable.is_open and [start.state for start in starts] not in searched:
                Prover(rules, files, can_type, starts).cover(unreachable)
        complete = unreachable.is_complete and all(prover.is_complete for prover in provers)
    except TooLargeError:
        complete, unreachable = False, Unreachable(rules, files)
    findings = _once_each(finding for prover in provers for finding in prover.findings)
    if not any(ending.wins for ending in adventure.endings.values()):
        findings.insert(0, Finding(files.problem(("endings",), _NO_WIN)))
    findings += (Finding(files.problem(*fault)) for fault in unreachable.faults())
    if not complete:
        findings.append(Finding(files.problem((), _CUT_SHORT, "warning")))
    findings += map(Finding, lint(rules.queries, files))
    routes = {name: route for prover in reversed(provers) for name, route in prover.routes.items()}
    return Proof(
        complete,
        sum(prover.states for prover in provers),
        sum(prover.dead_ends for prover in provers),
        {name: routes[name] for name in adventure.endings if name in routes},
        findings,
        sum(prover.intended_losses for prover in provers),
    )


def _once_each(findings: Iterable[Finding]) -> list[Finding]:
    """A fault that several settings share is told for the first of them."""
    found: dict[tuple[str, str], Finding] = {}
    for finding in findings:
        found.setdefault((finding.problem.file, finding.problem.where), finding)
    return list(found.values())
