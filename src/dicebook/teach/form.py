"""A game's rules as the panel's form shows them: in plain words, not by their names in links."""

from bisect import bisect
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from dicebook.errors import InputError
from dicebook.games import bands
from dicebook.games.kinds import Kind, OneOf, Whole, spell
from dicebook.games.parameters import Parameters
from dicebook.games.solution import Solution
from dicebook.words import upper_first


def read(kind: type[Parameters], values: Mapping[str, Any]) -> Parameters:
    """The rules that a form holds."""
    with labelled():
        return kind.read(values)


@contextmanager
def labelled() -> Iterator[None]:
    """Make an error speak of the form's fields by their labels."""
    try:
        yield
    except InputError as error:
        error.args = (error.labelled,)
        raise


def layout(rules: Parameters, own: Mapping[str, Parameters]) -> dict[str, Any]:
    """A whole form. `own` has any presets that an edition plays by its own rules."""
    buttons = []
    for name, preset in rules.named_presets.items():
        usual = rules.read(preset.values)
        played = own.get(name, usual)
        values = {"fields": typed(usual), "own": typed(played), "is_on": played == rules}
        shown = typed(played.read(typed(played) | dict(played.demonstration())))
        values |= {"heading": played.title_in_use(), "demonstration": shown}
        buttons.append({"name": name, "title": preset.title, **values})
    return about(rules) | {"presets": buttons, "fields": fields(rules)}


def fields(rules: Parameters) -> list[dict[str, Any]]:
    values, options, unused = typed(rules), choices(rules), rules.unused()
    return [
        {
            "name": p.name,
            "label": p.label,
            "value": values[p.name],
            "options": list(options.get(p.name, {}).items()),  # JavaScript would sort a dict
            "help": "" if _explains_itself(p.kind) else p.hint,
            # A phone's number pad has no minus sign.
            "numeric": isinstance(p.kind, Whole) and p.kind.low >= 0 and not p.kind.or_none,
            "wide": _explains_itself(p.kind) or len(spell(p.default)) > 12 or len(p.hint) > 120,
            "common": p.common,
            "unused": p.name in unused,
            "spoiler": p.spoiler,
        }
        for p in rules.described()
    ]


def typed(rules: Parameters) -> dict[str, str]:
    """What each field holds."""
    values = {name: getattr(rules, name) for name in rules.names()}
    return {name: "" if value == () else spell(value) for name, value in values.items()}


def choices(rules: Parameters) -> dict[str, dict[str, str]]:
    """For each field that offers a choice, its options and their labels."""
    return {name: options for name in rules.names() if (options := rules.options_of(name))}


def outcomes(solution: Solution) -> list[dict[str, Any]]:
    """Each outcome that a class counts, with its label and its share of the games that end."""
    chances, spoken = solution.recorded_chances(), solution.known_outcomes().spoken
    return [
        {"name": name, "label": spoken(name), "chance": float(chance)}
        for name, chance in chances.items()
    ]


def records(solution: Solution, charted: str = "") -> list[dict[str, Any]]:
    """What a class may record, the likeliest first. One kind of number has its bands, to chart."""
    found: list[dict[str, Any]] = [{"name": "outcomes", "label": "How each game ended"}]
    found *= len(solution.chances()) > 1 or not solution.quantities()
    for kind, quantity in solution.quantities().items():
        about = upper_first(quantity.about)
        entry: dict[str, Any] = {"name": kind, "label": quantity.label, "about": about}
        if kind == charted and (cuts := bands.cuts(quantity.spread)):
            names, chances = (
                bands.names(cuts, bands.are_whole(quantity.spread)),
                [0.0] * (len(cuts) + 1),
            )
            for value, chance in quantity.chances.items():
                chances[bisect(cuts, value)] += chance
            entry["cuts"] = list(map(float, cuts))
            entry["bands"] = list(zip(names, chances, strict=True))
        found.insert(0 if quantity.solo else len(found), entry)
    return found


def about(rules: Parameters) -> dict[str, Any]:
    """What a form needs to follow the rules that Python has read."""
    unset = {name for name, value in typed(rules).items() if value in ("", "none")}
    return {
        "changed": rules.changed(),
        "rules": description(rules),
        "in_force": _in_words(rules, rules.in_use().keys() - unset),
        "names_spoiler": any(p.spoiler and p.name in rules.changed() for p in rules.described()),
        "preset": rules.preset(),
        "unused": rules.unused(),
        "choices": choices(rules),
    }


def description(rules: Parameters) -> str:
    """To follow "This panel shows"."""
    changed = [name for name in rules.changed() if name not in rules.unused()]
    if not changed:
        return "the standard rules"
    if preset := rules.preset():
        return f"the preset “{rules.named_presets[preset].title}”"
    return f"changed rules ({_in_words(rules, changed)})"


def _explains_itself(kind: Kind) -> bool:
    """Whether it is a choice with a phrase for each option."""
    return isinstance(kind, OneOf) and kind.is_labelled


def _in_words(rules: Parameters, names: Container[str]) -> str:
    phrases = []
    for field in fields(rules):
        if field["name"] in names:
            value = dict(field["options"]).get(field["value"], field["value"] or "none")
            phrases.append(f"{field['label']}: {value}")
    return "; ".join(phrases)
