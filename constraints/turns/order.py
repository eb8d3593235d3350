"""The order of a scenario's steps, with a step for each choice that its file does not put in order."""

from ..model.scenario import Scenario, SetupStep


def ordered_steps(scenario: Scenario) -> list[SetupStep]:
    """List the steps of a scenario that is in its form for a board.

    A player's choice of a place that has no step comes before the first turn of any player, and any other choice
    last, secrets first. A team with no step deploys after those that have one.
    """
    steps = list(scenario.setup)
    whole = {step.team for step in steps if step.count is None and not step.only.model_fields_set}
    steps += [SetupStep.model_construct(team=role) for role in scenario.roles if role not in whole]
    missing = {
        name: choice
        for name, choice in scenario.choices.items()
        if (choice.by or choice.secret) and not any(step.choose == name for step in steps)
    }
    places = [name for name, choice in missing.items() if choice.is_place]
    others = [name for name in missing if name not in places]
    others.sort(key=lambda name: (not missing[name].secret, bool(missing[name].overlap_of)))
    first = next(index for index, step in enumerate(steps) if step.by or step.team)
    return [*steps[:first], *map(_choosing, places), *steps[first:], *map(_choosing, others)]


def _choosing(name: str) -> SetupStep:
    return SetupStep.model_construct(choose=name)


def choices_after_secrets(scenario: Scenario) -> set[str]:
    """Name the open choices of a piece or a value that the rules make only once a secret is hidden."""
    hidden, found = False, set()
    face_down = {kind for entry in scenario.face_down for kind in entry.pieces.kind}
    for step in ordered_steps(scenario):
        choice = scenario.choices.get(step.choose or "")
        if choice and hidden and not choice.secret and not choice.is_place:
            found.add(str(step.choose))
        hidden |= bool(choice and choice.secret) or not face_down.isdisjoint(step.kind)
        hidden |= bool(step.values) and any(not entry.pieces.kind for entry in scenario.face_down)
    return found
