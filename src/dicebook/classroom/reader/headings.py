"""What the words at the head of a column, or the start of a row, say about it."""

import re
from collections.abc import Iterable
from enum import Enum
from functools import lru_cache

from dicebook.explain.counts import outcome_named, tidy
from dicebook.games.outcomes import Outcomes
from dicebook.teach.registry import GAMES


class Role(Enum):
    """Each value is how the report gives it as a reason."""

    DERIVED = "worked out from the results"
    GUESS = "a prediction or an example"
    DETAIL = "a detail of play"
    VAGUE = "something other than results"
    ROUND = "one of several games"
    WINNER = "the winners"
    OUTCOME = "the outcomes"
    GAME = "the games' numbers"
    WINS = "the wins"
    PLAYED = "the games played"
    TOTAL = "a total"
    OURS = "one group's part of the class's results"
    GROUP = "a group"  # whatever its label suggests, as the user has said so
    LABEL = "labels"
    UNKNOWN = "no part of the results"


_VOCABULARIES = [game.solution.WORDS for game in GAMES.values()]
_NOUN = f"({'|'.join(words.noun for words in _VOCABULARIES)})"
_DETAILS = "|".join(pattern for words in _VOCABULARIES for pattern in words.details)
_GAME = r"(game|race|round|trial|match|heat|attempt)"
_GROUP = r"(group|team|pair|table|class|student|pupil|player|partner|seat)"
_NUMBER = r"( ?(no|num|number|id|name|names))?"
# Out of 100 may be a percentage.
_OUT_OF = re.compile(
    r"(?i) ?\(?(?:\bout of|\bof (?:your|our|the)|(?<![^\s(])/|(?<=[^\W\d]{3})/) ?"
    r"(?!100\b)([1-9]\d{0,6})\b(?: games)?\)?"
)

# For what is not results: words that say so anywhere in a heading, and words that say so only
# with nothing but filler beside them, since Last Chance is a team and Will is a pupil.
_NOT_RESULTS = {
    Role.DERIVED: (
        r"%|÷|per ?cent(age)?s?|pct|out of 100|proportion|fraction|relative|probability|average"
        r"|avg|median|cumulative|running total|so far|chance of|overall winner"
        r"|won (the )?(more|most)",
        r"share|rate|ratio|chance|odds|difference|mean|maximum|minimum|range|mode|sd|typical"
        r"|decimal|running|most|common|experimental|observed",
    ),
    Role.GUESS: (
        r"^e g .*|predict\w*|guess\w*|think|thought|expect\w*|estimat\w*|theor\w*|forecast"
        r"|hypothes\w*|examples?|eg|votes?|bets?|pick(s|ed)?|backed|will win|simulat\w*|targets?",
        r"exact|fair|ideal|model|favou?rite|choice|chose|template",
    ),
    Role.DETAIL: (
        r"rolls|turns|moves|throws|steps|scores?|points|duration|minutes|seconds|length|loser"
        rf"|rank|(?<!1st )(?<!first )place|position|notes?|comments?|feedback|{_DETAILS}",
        r"time|die|dice|second|third|2nd|3rd|last|start(ed|er)?|take|taken",
    ),
}
_FILLER = re.compile(
    r"\b(the|a|an|of|per|in|for|by|to|if|as|was|were|did|it|we|our|my|your|you|how|many|what"
    r"|who|each|class|group|total|number|no|games?|races?|run|times|wins?|won|winners?|count"
    rf"|frequency|results?|values?|sum|{_NOUN})\b"
)
_IN_NAMES = rf"\b(and|de|van|von|[ap]m|{_GROUP}|{_GAME})\b"
# The first match decides.
_PHRASES = {
    Role.VAGUE: (
        r"^(max|min|before|after|practice|test|demo|sample( \D+)?|computer|textbook|warm up)"
        rf"( {_GAME}s?)?$|\blast (year|week|time|lesson)\b|^sum of {_GAME}|\bvoid\b"
    ),
    Role.ROUND: rf"^((who won|winner( of)?) )?{_GAME} ?\d+( winner| result)?$|^winner \d+$",
    Role.WINS: (
        r"^(observed |actual |(number|no|sum) of )?((games|races|times) )?"
        r"(counts?|wins|won|freq|frequency|observed|tally|tallies|tally marks)$|^counta? of "
        r"|^(win count|how many( \w+)?|actual|experiment(al)?( results?)?)$"
    ),
    Role.OURS: rf"^(us|me|(our|my) (wins|results?|counts?|tally|{_GROUP}))$",
    Role.LABEL: (
        rf"^(your |our |winning )?({_GROUP}|name|year|grade|period|room)s?{_NUMBER}$"
        r"|^(date|day|teacher|school|age|version|timestamp|(\w+ )+time|e ?mail( address)?)$"
    ),
    Role.WINNER: (
        rf"\b(winners?|who w[oi]ns?|won by|which \w+ (won|came first))\b"
        rf"|^(winning \w+|{_NOUN} that won)$"
    ),
    Role.OUTCOME: (
        rf"^({_GAME} |actual |final )?(outcomes?|results?|{_NOUN}s?){_NUMBER}$"
        r"|^w(in|on)? (or )?l(ose|oss|ost)?$|^(first|1st)( place)?$|^(row|column) labels$"
    ),
    Role.GAME: rf"^{_GAME}{_NUMBER}$|^(no|id)$",
    Role.TOTAL: (
        r"\b((sub ?)?totals?|altogether)\b|^(sum|summary|overall|combined|pooled|everyone)$"
        rf"|^(all|both)( (together|classes|({_GROUP}|{_GAME}|result)s))?$|^whole class$"
        r"|^(whole )?class (wins|results?|counts?|tally)$"
    ),
    Role.PLAYED: (
        r"^((total )?(number|no|sum) of )?(games|races|times)( played| run)?$"
        r"|^(played|number|out of|attempts|tries)$|^how many .* play(ed)?$"
    ),
}


_TELLING = {r: re.compile(rf"(?<!\S)({words})(?!\S)") for r, (words, _) in _NOT_RESULTS.items()}
_WEAK = {role: re.compile(words) for role, (_, words) in _NOT_RESULTS.items()}
_FORMS = {role: re.compile(form) for role, form in _PHRASES.items()}
_KNOWN = re.compile(rf"(?<!\S)(\d+ %|{'|'.join(map('|'.join, _NOT_RESULTS.values()))})(?!\S)")


def role_of(heading: str) -> Role:
    """
    >>> [role_of(text).name for text in ("Who won?", "Predicted winner", "Game #", "Last Chance")]
    ['WINNER', 'GUESS', 'GAME', 'UNKNOWN']
    """
    if heading == "#":
        return Role.GAME
    if "@" in heading or not re.search(r"[%÷]|[^\W\d]", heading):  # an address may hold any word
        return Role.UNKNOWN
    return _role_of(heading)


@lru_cache(maxsize=2**17)
def _role_of(heading: str) -> Role:
    words = _words(heading)
    core = _FILLER.sub("", words).split()
    phrase = next((role for role, form in _FORMS.items() if form.search(words)), None)
    for role in _NOT_RESULTS:
        is_all_weak = bool(core) and not phrase and all(map(_WEAK[role].fullmatch, core))
        if is_all_weak or _TELLING[role].search(words):
            return role
    return phrase or Role.UNKNOWN


def is_plainly_not_results(heading: str) -> bool:
    """Whether it says that it is not results, and nothing else. Top Score could be a team."""
    if role_of(heading) not in _NOT_RESULTS:
        return False
    return not _FILLER.sub("", _KNOWN.sub("", _words(heading))).strip()


def is_prose(label: str) -> bool:
    """Whether it describes something, as "What we hoped" does, and is not a name or a number.

    >>> [is_prose(label) for label in ("Middle value", "Ann and Bo", "Red team", "ann lee")]
    [True, False, False, False]
    """
    later = re.findall(r"(?<=[ (])[a-z]{2,}\b", re.sub(_IN_NAMES, "", label))
    return bool(later) and not label[0].islower()


def is_total_of_games(heading: str) -> bool:
    """Such as "Grand total" or "Games played", and not "Total pupils"."""
    rest = re.sub(r"\b(grand|played|overall|all|altogether|whole)\b", "", _words(heading))
    return role_of(heading) in (Role.TOTAL, Role.PLAYED) and not _FILLER.sub("", rest).strip()


def other_game(cells: Iterable[str], outcomes: Outcomes) -> str:
    """The title of another game, if these cells name all of its outcomes."""
    words = {word for cell in cells for word in _words(cell).split()}
    for game in GAMES.values():
        names = {spellings[0] for spellings in game.solution.WORDS.synonyms}
        if names and names <= words and names != set(outcomes):
            return str(game.rules.TITLE)
    return ""


def is_not_results(role: Role) -> bool:
    return role in _NOT_RESULTS or role is Role.VAGUE


@lru_cache(maxsize=4096)
def outcome_headed(heading: str, outcomes: Outcomes) -> str | None:
    """The outcome in "Fox", "Fox (wins)", "Sum of Fox" or "How many games did the fox win?"."""
    text = tidy(_without_units(heading))
    if inside := re.fullmatch(r".*\b(?:how many|wins|won)\b.*\[(.+)\]", tidy(heading)):
        text = "" if is_not_results(role_of(heading)) else inside[1]  # a grid in Google Forms
    text = re.sub(r"^(how many (\w+ )?|sum of )?(did |does )?(you |your \w+ )?|\?$", "", text)
    text = text.replace("shut the box", "win")  # as a result, it could be the sheet's title
    return outcome_named(text, outcomes) or outcome_named(heading, outcomes)


def out_of(heading: str) -> int:
    """The games that each group played, if the heading says so, and otherwise 0.

    >>> [out_of(text) for text in ("Wins (out of 10)", "Fox /12", "Pair 1/2", "Wins out of 100")]
    [10, 12, 0, 0]
    """
    found = _OUT_OF.search(heading[:200])
    return int(found[1]) if found else 0


def series_of(heading: str) -> str:
    """What Game 1 and Game 2 have in common, in any language.

    Bare numbers may be horses, and a form's Q1 and Q2 ask different things.
    """
    form = re.sub(r"\d+", "1", tidy(heading))
    return form if "1" in form and not re.match(r"1$|q(uestion)? ?1", form) else ""


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[%÷]|[^\W_]+", tidy(_without_units(heading[:200]))))


def _without_units(heading: str) -> str:
    """Drop a bracket such as "(wins)", but not one such as "(%)" that changes the meaning."""
    heading = _OUT_OF.sub("", heading[:200]) or heading
    found = re.fullmatch(r"(.+)[(\[]([^()]*)[)\]]", heading[:200])
    if not found or role_of(found[2]) in (Role.DERIVED, Role.GUESS, Role.ROUND):
        return heading
    return found[1].strip()
