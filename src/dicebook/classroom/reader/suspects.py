"""Rows and columns that pass for a group's results, but may be something else."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from dicebook.classroom.reader.headings import Role, is_prose
from dicebook.classroom.reader.ledger import Choice, Ledger
from dicebook.classroom.reader.parts import Strip, listed
from dicebook.explain.counts import tidy

Wins = Counter[str]


def ask_about_suspects(wins: dict[Strip, Wins], key: Strip, ledger: Ledger) -> None:
    strips = list(wins)
    all_groups = Choice("They are all groups: count them all", use=strips)
    settled = ledger.used | {strip for strip in strips if strip.role is Role.GROUP}
    found = {s: why for s, why in _suspects(wins, key).items() if s not in settled}
    if found:
        text = "; ".join(f"{strip} {why}" for strip, why in list(found.items())[:4])
        suspects = list(found)
        if len(suspects) > 1:
            leave = Choice("Leave them out", skip=suspects)
            # Some may be groups and others not, and those that are left are asked about again.
            each = [Choice(f"Leave out just {strip}", skip=[strip]) for strip in suspects[:4]]
            ledger.ask(suspects, f"{text}. Are they groups?", leave, *each, all_groups)
        else:
            leave = Choice("Leave it out", skip=suspects)
            alone = ledger.only(f"Count only {suspects[0]}", suspects[0], strips)
            ledger.ask(suspects, f"{text}. Is it a group?", leave, alone, all_groups)
    elif len(wins) > 2 and all(a < b for a, b in pairwise(wins.values())):
        text = f"The counts in {listed(strips)} only ever rise. Are they running totals?"
        last = ledger.only(f"Yes: count only {strips[-1]}", strips[-1], strips)
        ledger.ask(strips, text, last, all_groups)


def is_percentages(games: Wins, rest: Wins) -> bool:
    is_hundred = abs(games.total() - 100) <= max(1, len(+games) // 2)
    return is_hundred and rest.total() > 0 and _is_near(games, rest, 100 / rest.total(), 1)


def _suspects(wins: dict[Strip, Wins], key: Strip) -> dict[Strip, str]:
    """Each with the strongest reason to doubt it."""
    found = dict(_mislabelled(list(wins))) | dict(_oversized(wins)) | dict(derived(wins))
    for strip in wins:
        if strip.index < key.index and (strip.is_line or not strip.heading):
            found[strip] = f"stands before {'the header' if key.is_line else 'the outcomes'}"
    return {strip: found[strip] for strip in wins if strip in found}


def derived(wins: dict[Strip, Wins]) -> Iterator[tuple[Strip, str]]:
    """A mean or a subtotal turns up among true groups by chance, so it must look odd as well."""
    strips, odd, others = list(wins), _odd_ones(list(wins)), len(wins) - 1
    whole = sum(wins.values(), Counter[str]())
    hundreds = sum(abs(games.total() - 100) <= 1 for games in wins.values())
    play_hundreds = others > 1 and 2 * hundreds > len(wins)
    last_plain = max((strip.index for strip in strips if strip not in odd), default=math.inf)
    run, length = Counter[str](), 0  # the strips since the last odd one
    for strip, games in wins.items():
        rest = whole - games
        if others > 1 and games == rest and (strip in odd or strip in (strips[0], strips[-1])):
            yield strip, "is the sum of the others"
        elif not play_hundreds and is_percentages(games, rest):
            yield strip, "gives the others as percentages"
        elif strip in odd and length > 1 and games == run:
            yield strip, "is the sum of those before it"
        elif strip.index > last_plain and others > 1 and _is_near(games, rest, 1 / others, 0.5):
            yield strip, "is the mean of the others"
        if strip in odd:
            run, length = Counter(), 0
        else:
            run, length = run + games, length + 1


def _oversized(wins: dict[Strip, Wins]) -> Iterator[tuple[Strip, str]]:
    if len(wins) < 2:
        return
    sizes = sorted((games.total() for games in wins.values()), reverse=True)
    odd, others, whole = _odd_ones(list(wins)), len(wins) - 1, sum(sizes)
    for strip, games in wins.items():
        size = games.total()
        if 2 * size >= whole and (others > 2 or (others > 1 and strip in odd)):
            yield strip, "has at least as many games as all the others"
        elif strip in odd and size >= 2 * sizes[1]:
            yield strip, "has far more games than any other"


def _mislabelled(strips: list[Strip]) -> Iterator[tuple[Strip, str]]:
    described = [strip for strip in strips if is_prose(strip.heading)]
    # Two that end alike, such as "First go" and "Second go", are of one kind.
    unlike_pair = len(strips) == len({tuple(s.heading.split()[-1:]) for s in strips}) == 2
    if unlike_pair or 2 * len(described) < len(strips):
        for strip in described:
            yield strip, "is not labelled like a group"


def _is_near(games: Wins, rest: Wins, scale: float, slack: float) -> bool:
    return all(abs(games[outcome] - scale * rest[outcome]) <= slack for outcome in games | rest)


def _odd_ones(strips: list[Strip]) -> set[Strip]:
    """Those that are labelled unlike most, or stand apart at the end."""
    form = {strip: _form(strip) for strip in strips}
    forms = Counter(form.values())
    odd = {strip for strip in strips if 2 * forms[form[strip]] < len(strips)}
    odd |= {s for s in strips if s.role is Role.LABEL or (not s.heading and len(forms) > 1)}
    if len(strips) == 2 and (len(forms) > 1 or any(s.role is Role.OURS for s in strips)):
        odd |= set(strips)  # labels alone cannot say which is the odd one
    gaps = [at for at, (a, b) in enumerate(pairwise(strips), 1) if b.index > a.index + 1]
    if len(gaps) == 1 and 2 * gaps[0] > len(strips):
        odd |= set(strips[gaps[0] :])
    return odd


def _form(strip: Strip) -> str:
    """What labels such as Pair 1 and Pair 2, or A and B, have in common. Names have nothing."""
    form = re.sub(r"\b[^\W\d]\b|(?<=\d)[^\W\d]", "a", re.sub(r"\d+", "1", tidy(strip.heading)))
    return form if not form or re.search(r"1|\ba\b", form) else "name"
