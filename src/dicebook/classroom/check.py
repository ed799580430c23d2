"""A class's results with the game and rules that they came from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, Self

from dicebook.classroom.counting import Counting
from dicebook.classroom.counts import (
    countable,
    outcome_named,
    spelt_values,
    typed_counts,
    typed_values,
)
from dicebook.classroom.played import KEEP_MINE, first_unlike, notes_in
from dicebook.classroom.proposer.amendments import Amendments
from dicebook.classroom.proposer.proposals import propose
from dicebook.classroom.reader.files import bytes_in, sheets_in
from dicebook.classroom.reading import Reading, how_to_give
from dicebook.classroom.results import Results, sentence
from dicebook.errors import InputError, plain_name, shown
from dicebook.games.listed import GAMES, Listed, game_named
from dicebook.games.outcomes import LENGTHS, SCORES
from dicebook.games.parameters import Parameters, named
from dicebook.games.solution import Solution
from dicebook.statistics import usual_range
from dicebook.teach.means import MeanVerdict
from dicebook.teach.verdict import Verdict
from dicebook.words import listing

NAMES = ("game", "counts", LENGTHS, SCORES, "file", "rules", "cells", "use", "skip", "meanings")


@dataclass(frozen=True)
class ClassCheck:
    game: str
    rules: Parameters
    solution: Solution
    results: Results
    verdict: Verdict | None  # on the outcomes
    means: dict[str, MeanVerdict]

    @classmethod
    def read(cls, values: Mapping[Any, Any]) -> Self:
        """From the notebook's parameters. The game's rules may come in `rules`, or by name."""
        by_plain_name = {plain_name(name): value for name, value in values.items()}
        game = game_named(by_plain_name.get("game", next(iter(GAMES))))
        return cls.of(game, named(values, [*NAMES, "preset", *game.rules.names()]))

    @classmethod
    def of(cls, game: Listed, values: Mapping[str, Any]) -> Self:
        """The same, for any game. The names must be the proper ones."""
        kind, given = game.rules, dict(values)
        _, counts, lengths, scores, file, nested, *about = (given.pop(n, None) for n in NAMES)
        lists = {k: " ".join(_texts(v)) for k, v in ((LENGTHS, lengths), (SCORES, scores))}
        lists = {kind: text for kind, text in lists.items() if text}
        cells, use, skip, meanings = map(_texts, about)
        if not isinstance(nested or {}, Mapping):
            raise InputError("Give each rule by its own name, as in -p home 12.", "rules")
        if file and (counts or lists):
            raise InputError(f"Give either a file or {next(iter(lists), 'counts')}, not both.")
        if any(about) and not file:
            raise InputError(
                "cells, use, skip and meanings are about a file, so give the file too."
            )
        chosen = {**(nested or {}), **given}
        sheets = sheets_in(_bytes_of(Path(str(file)))) if file else []
        notes = [note for note in notes_in(sheets, game) if not note.is_among(skip)]
        rules = (notes[0].rules if notes and not chosen else None) or kind.read(chosen)
        if note := first_unlike(notes, rules):
            hint = " To go by the file's, give no rules." if chosen and note.rules else ""
            raise InputError(f'{note.against(rules)}{hint} {KEEP_MINE}: --skip "{note.address}"')
        solution = game.solve(rules)
        outcomes = countable(solution)
        if file:
            remarks = [f"Left out {listing(map(shown, skip))}, as you asked"] if skip else []
            if notes and not chosen:
                remarks.append(f"The rules are those that {notes[0].address} of the file gives")
            told = Amendments(sheets, outcomes, use, skip, meanings)
            results = Results.of(counting_for(cells, told), *remarks)
        elif lists or (counts and len(outcomes) > 1):
            pairs = _pairs(counts) if counts else []
            typed = typed_counts(pairs, outcomes) if counts else {}
            present = {outcome_named(str(name), outcomes) for name, _ in pairs}
            absent = [name for name in typed if name not in present and not typed[name]]
            zeros = f"; {listing(absent)} not given, so taken as 0" if absent else ""
            numbers = {k: typed_values(text, k, outcomes) for k, text in lists.items()}
            results = Results.typed(outcomes, typed, numbers, f"typed{zeros}")
        elif solution.SAMPLE:
            results = Results(solution.SAMPLE[0], (), solution.SAMPLE[1:])
        elif len(outcomes) == 1:
            numbers_of, _ = outcomes.columns[0]
            raise InputError(f"These rules have only one outcome, so give the {numbers_of}.")
        else:
            raise InputError(f'Give a file of results, or counts such as "{outcomes.names[0]}=12".')
        return cls(game.name, rules, solution, results, *results.judged(solution))

    def for_programs(self) -> dict[str, Any]:
        """With no verdict on the outcomes, the main one is that of the first mean."""

        def judged(verdict: Verdict | MeanVerdict) -> dict[str, Any]:
            words = {"verdict": f"{verdict.headline} {verdict.text}", "method": verdict.method}
            return {"p_value": verdict.p_value, "games": verdict.games, **words}

        chances, games = self._chances(), sum(self.results.counts.values())
        found = {
            "counts": self.results.counts,
            **judged(self.verdict or next(iter(self.means.values()))),
            "expected": {outcome: games * p for outcome, p in chances.items()},
            "range": {name: [*usual_range(games, Fraction(p))] for name, p in chances.items()},
            "reading": self.results.reading,
        }
        for key, (kind, each) in zip(("mean", "mean_length"), self.means.items(), strict=False):
            means = {"observed": float(each.observed), "expected": float(each.quantity.mean)}
            found[key] = {"of": kind, **means, **judged(each)}
        return found

    def _chances(self) -> Mapping[str, Fraction | float]:
        """Of each outcome. If single scores were set against a habit, so are their bands."""
        if self.verdict:
            return self.solution.recorded_chances()
        outcomes = self.solution.known_outcomes()
        if not (outcomes.words.bands and SCORES in self.means):
            return {}
        chances = dict.fromkeys(outcomes, 0.0)
        for score, p in self.means[SCORES].quantity.chances.items():
            chances[str(outcomes.band_of(score))] += p
        return {band: min(1.0, p) for band, p in chances.items()}

    def spelt(self) -> dict[str, str]:
        """The game and counts as parameters, so that the check can be repeated without the file."""
        counts = ",".join(f"{outcome}={count}" for outcome, count in self.results.counts.items())
        values = {kind: spelt_values(each) for kind, each in self.results.values.items()}
        is_counted = any(self.results.counts.values())
        return {"game": self.game} | ({"counts": counts} if is_counted else {}) | values


def counting_for(cells: list[str], told: Amendments) -> Counting:
    """By the cells that are given, or else by a sure proposal. Any doubt is an `InputError`."""
    sheets, outcomes = told.as_saved, told.outcomes
    if cells and (told.used or told.groups or told.played):
        raise InputError("With --cells, --as can explain only a word, and --use is not needed.")
    if cells:
        return told.counting(Reading.of(cells, sheets, outcomes))
    likely, doubts = propose(told)
    if not doubts:
        return likely[0]
    lines = list(doubts)
    if likely:
        lines += ["", "If one of these is right, run it again with the options under it."]
    for counting in likely:
        lines += [f"  {sentence(counting)}", f"    {counting.reading.options(sheets)}"]
    raise InputError("\n".join([*lines, "", how_to_give(sheets, outcomes)]))


def _texts(given: Any) -> list[str]:
    """One or several. A heading may hold commas, so text is never split."""
    if isinstance(given, Mapping):
        return [f"{word}={meaning}" for word, meaning in given.items()]
    several = given if isinstance(given, list | tuple) else [given]
    return [str(heading) for heading in several if heading is not None]


def _bytes_of(path: Path) -> bytes:
    if path.suffix.lower() == ".numbers":  # it may be a folder
        raise InputError(f"{shown(path.name)} is a Numbers file. Export it as Excel or CSV.")
    try:
        return bytes_in(path)
    except OSError as error:
        raise InputError(f"Cannot read {shown(str(path), 200)}: {error.strerror}.") from None


def _pairs(counts: Any) -> list[tuple[str, object]]:
    if isinstance(counts, Mapping):
        return list(counts.items())
    if isinstance(counts, list | tuple) and all(
        isinstance(pair, list | tuple) and len(pair) == 2 for pair in counts
    ):
        return [(name, count) for name, count in counts]
    text = re.sub(r"""[{}"']""", " ", counts) if isinstance(counts, str) else ""
    pairs = [re.split("[=:]", piece) for piece in re.split("[,;]", text)]
    if all(len(pair) == 2 for pair in pairs):  # so a name may have spaces, as "under 200" has
        return [(name.strip(), count.strip()) for name, count in pairs]
    words = re.sub("[=:,;]", " ", text).split()
    if not words or len(words) % 2:
        raise InputError(f'counts must be like "numbat=68, fox=32", not {shown(counts)}.', "counts")
    return list(zip(words[::2], words[1::2], strict=True))
