"""Outcomes and counts as people write them, whether typed or in a file."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from dicebook.errors import InputError, pick, shown
from dicebook.games.bands import figures
from dicebook.games.outcomes import SCORES, Outcomes
from dicebook.games.solution import Solution

MAX_GAMES = 10_000_000

_PADDING = re.compile(r"\b(the|i|we|by|for|of|no|number|total|sum|count|games?|races?|times)\b")
_VICTORY = re.compile(r"\b(wins?|won|winner)\b")
_NUMBER = re.compile(r"[-+]?(\d{1,40}([.,]\d{0,40})?|\.\d{1,40})(e[-+]?\d{1,3})?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([, '’]\d{3}){1,9}(\.\d{1,40})?")


@lru_cache(maxsize=4096)
def tidy(text: str) -> str:
    """Lower case, with ordinary digits, spaces and minus signs."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").lower().split())


@lru_cache(maxsize=4096)
def number_in(text: str) -> Decimal | None:
    """The number that `text` spells, if it spells one.

    >>> [str(number_in(text)) for text in ("60.0", "7,0", "1,200", "3 wins", "Ash")]
    ['60.0', '7.0', '1200', '3', 'None']
    """
    text = re.sub(r" ?(games?|wins?|races?|times?)$", "", tidy(text).lstrip("'"))
    if _THOUSANDS.fullmatch(text):
        text = re.sub(r"[, '’]", "", text)
    return Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


@lru_cache(maxsize=4096)
def number_named(text: str, outcomes: Outcomes) -> str | None:
    """The number in "7", "7.0" or "Horse 7 wins", whether or not it is one of the outcomes."""
    noun, known = outcomes.words.noun, [0, 999, *map(int, outcomes if outcomes.numbered else ())]
    gap = "[ _]" if min(known) < 0 else "[ _-]"  # "Horse-3" is not horse 3 if there is a −3
    digits = re.sub(rf"^({noun[0]}({noun[1:]})?{gap}?(no\.? ?|number )?)?#?", "", tidy(text))
    if digits == tidy(text) and digits[-1:].isalpha():
        return None  # "7 wins" may be a count
    number = number_in(re.sub(r"[ _](wins?|won)$", "", digits))
    if number is None or not min(known) <= number <= max(known) or number != int(number):
        return None
    return str(int(number))


@lru_cache(maxsize=4096)
def outcome_named(text: str, outcomes: Outcomes) -> str | None:
    """The outcome that `text` names, or None. A misspelling is never guessed at."""
    meant = dict(outcomes.meant)
    if tidy(text) in meant:
        return meant[tidy(text)]
    if text in outcomes.names:
        return text
    if outcomes.numbered:
        number = number_named(text, outcomes)
        return number if number in outcomes.names else None
    in_full = _only([name for name in outcomes if tidy(name) == tidy(text)])
    # "No win" and "Fox?" do not say that it happened, and "Fox %" is not a count.
    if in_full or re.search(r"[%?]|^no (?!of )", tidy(text)):
        return in_full
    name = _bare(text, outcomes)
    if name in meant:
        return meant[name]
    name = next((words[0] for words in outcomes.words.synonyms if name in words), name)
    # A reader's own outcome may be "Attacker wins". One with a number in it must be given whole.
    own = (outcome for outcome in outcomes if not re.search(r"\d|^no ", tidy(outcome)))
    return _only([outcome for outcome in own if name and _bare(outcome, outcomes) == name])


@lru_cache(maxsize=4096)
def _bare(text: str, outcomes: Outcomes) -> str:
    """Without the words that people put round an outcome's name."""
    name = _PADDING.sub("", re.sub(r"[\W_]+", " ", tidy(text)))
    if not any(_VICTORY.fullmatch(tidy(outcome)) for outcome in outcomes):
        name = _VICTORY.sub("", name)
    return " ".join(name.split())


def _only(names: list[str]) -> str | None:
    return names[0] if len(names) == 1 else None


def countable(solution: Solution) -> Outcomes:
    """The outcomes that a class counts, if there are any to compare."""
    outcomes = solution.known_outcomes()
    if not outcomes:
        raise InputError("This game never ends, so a class has nothing to count.")
    if len(outcomes) == 1 and not outcomes.columns:
        raise InputError(
            "Every game has the same outcome and length, so there is nothing to check."
        )
    return outcomes


def value_in(text: str) -> Fraction | None:
    """One length or score."""
    if share := re.fullmatch(r"(-?\d{1,9})/([1-9]\d{0,8})", text):
        return Fraction(int(share[1]), int(share[2]))
    number = number_in(text)
    return Fraction(number) if number is not None and abs(number.adjusted()) < 40 else None


def typed_values(text: str, kind: str, outcomes: Outcomes) -> Counter[Fraction]:
    """From a list such as `12, 30 41=2`, in which 41 came up twice."""
    if kind not in dict(outcomes.columns):
        raise InputError(f"Under these rules, a class has no {kind} to check.", kind)
    values, may_be_decimal = Counter[Fraction](), kind == SCORES and not outcomes.words.whole
    for piece in re.split(r"[\s;]+", re.sub(r" ?= ?", "=", tidy(text))):
        if _THOUSANDS.fullmatch(piece.strip(",")) or (may_be_decimal and "," in piece.strip(",")):
            advice = "Put a space between numbers, and no comma inside one."
            raise InputError(f"{shown(piece)} may be one number or several. {advice}", kind)
        for entry in filter(None, piece.split(",")):
            found = re.fullmatch(r"([^=]+)(?:=(\d{1,8}))?", entry)
            if not found or (value := value_in(found[1])) is None:
                raise InputError(f"{shown(entry)} is not a number. List them as in 12 30 41.", kind)
            values[value] += int(found[2] or 1)
    check_games({kind: values.total()})
    return +values


def spelt_values(values: Counter[Fraction]) -> str:
    """The reverse of `typed_values`."""
    return " ".join(figures(v) + f"={n}" * (n > 1) for v, n in sorted(values.items()))


def known_outcome(text: str, outcomes: Outcomes) -> str:
    """The outcome that `text` names, or an error that says which are allowed."""
    if outcome := outcome_named(text, outcomes):
        return outcome
    if outcomes.numbered:  # a near spelling of a number is no help
        raise InputError(f"Unknown {outcomes.spoken(shown(text))}. Allowed: {', '.join(outcomes)}.")
    return pick(text, outcomes, "outcome")


def whole_count(value: object, outcome: str, outcomes: Outcomes) -> int:
    """`value` as the number of games that ended in `outcome`."""
    problem = f"The count for {outcomes.spoken(outcome)} is {shown(value)}"
    text = shown(value) if type(value) is int else str(value)  # str refuses a huge integer
    if re.fullmatch(r"[1-9]\d{0,2}\.000", text.strip()):
        raise InputError(f"{problem}, which may mean thousands. Write digits only.", outcome)
    number = number_in(text)
    if number is None or not 0 <= number <= MAX_GAMES or number != int(number):
        raise InputError(f"{problem}. Use a whole number from 0 to {MAX_GAMES:,}.", outcome)
    return int(number)


def check_games(counts: dict[str, int]) -> None:
    """Refuse counts that add up to no games, or to too many."""
    games = sum(counts.values())
    if not 0 < games <= MAX_GAMES:
        raise InputError(
            f"The counts add up to {games:,} games. Give from 1 to {MAX_GAMES:,}.",
            max(counts, key=lambda outcome: counts[outcome]),
        )


def typed_counts(pairs: Iterable[tuple[str, object]], outcomes: Outcomes) -> dict[str, int]:
    """A count for every outcome, from (name, count) pairs. One that is left out counts 0.

    A name may be a score, if the outcomes are bands of scores.
    """
    counts, given = dict.fromkeys(outcomes, 0), set()
    for name, value in pairs:
        score = number_in(str(name))
        band = None if score is None else outcomes.band_of(Fraction(score))
        outcome = band or known_outcome(str(name), outcomes)
        if (key := score if band else outcome) in given:
            raise InputError(f"There are two counts for {key}. Give one.", outcome)
        given.add(key)
        counts[outcome] += whole_count(value, outcome, outcomes)
    check_games(counts)
    return counts
