"""The few English words that the proposer knows, besides the game's own.

They vouch for a shape, or they raise a doubt. A figure such as a total must still add up.
"""

import re
from functools import lru_cache

from dicebook.classroom.counts import outcome_named, tidy
from dicebook.games.outcomes import Outcomes

_NUMBER = r"( ?(no\.?|number|id|names?|#))?"
_GROUP = r"group|team|pair|table|class|student|pupil|player|partner|name|year|period|room|day"
_FILLER = r"grand|whole|class(es)?|week|groups|games|races|run|wins?|results|frequency|scores?|of"
_TOTAL = r"(sub)?totals?|sum|altogether|overall|combined|all|both|whole class|class wins"
_FIGURE = rf"{_TOTAL}|average|mean|median|mode|range|lowest|highest|%|percent(age)?|share|rate"
_FIGURE += r"|relative|proportion|out of 100|÷"

GAME = re.compile(rf"(game|race|round|turn|trial|match|heat|attempt){_NUMBER}|no\.?|#|id")
GROUP = re.compile(rf"(your |our )?({_GROUP})s?{_NUMBER}|row labels")
LABEL = re.compile(rf"{GAME.pattern}|{GROUP.pattern}")
SCORE = re.compile(r"((final|total|my|your) )?(score|sum left)s?( \(.*\))?")
OURS = re.compile("our (group|wins)")  # on a worksheet
COUNT = re.compile(
    r"((number|no\.?|tally) of |actual |observed )?(games |races |times )?"
    r"(wins|won|count|frequency|tally( marks)?)"
    rf"|counta? of .*|(number of )?(games|races|pupils|students)|observed|actual|{OURS.pattern}"
)
PLAYED = re.compile(r"((number|no\.?) of )?(games|races)( played| run)?|played|out of")
OUT_OF = re.compile(r" ?\(?(\bout of |\bof your |(?<=\D)/ ?)(?!100\b)\d+( games)?\)?")
TOTAL = re.compile(rf"(({_FILLER}|\d+[a-z]?) )*({_TOTAL})( ({_FILLER}))*")
FIGURE = re.compile(rf"(({_FILLER}|\d+[a-z]?) )*({_FIGURE})([ (]+({_FILLER}|{_FIGURE})\)?)*")
WARNING = re.compile(
    r"[^@]*\b(e\.?g|examples?|samples?|practi[cs]e\w*|demo|test|predict\w*|guess\w*|expect\w*"
    r"|estimat\w*|theor\w*|simulat\w*|computer|think|bets?|votes?|pick\w*|loser|cumulative"
    r"|running|so far|last (year|week))\b.*"
)
_FRAME = re.compile(r"\b(how many|did|does|you|your|our|tally)\b|\((wins|1 = yes.*)\)|\?")


@lru_cache(maxsize=2**14)
def is_a(kind: re.Pattern[str], heading: str) -> bool:
    return bool(kind.fullmatch(tidy(heading[:200]).rstrip(":")))


def heads_scores(heading: str, outcomes: Outcomes) -> bool:
    return is_a(SCORE, heading) or tidy(heading) in outcomes.words.scored_as


def heads_winners(heading: str, outcomes: Outcomes) -> bool:
    noun = outcomes.words.noun
    words = rf"winners?|who won|won by|won or lost|results?|outcomes?|{noun} (that )?won|1st"
    kind = re.compile(rf"{noun}s?{_NUMBER}|.*\b({words}|winning {noun})\b.*")
    return is_a(kind, heading) and not is_a(WARNING, heading)


@lru_cache(maxsize=4096)
def outcome_headed(heading: str, outcomes: Outcomes) -> str:
    """The outcome in "Fox", "Fox wins (out of 10)" or "How many games did the fox win?"."""
    bare = _FRAME.sub("", OUT_OF.sub("", tidy(heading[:200]))).strip()
    for words, meant in outcomes.words.asked:
        bare = bare.replace(words, meant)
    name = outcome_named(heading, outcomes) or outcome_named(bare, outcomes) or ""
    return name if name in outcomes.names else ""


@lru_cache(maxsize=2**14)
def form_of(label: str) -> str:
    """What labels of one kind have in common, in any language. Names have nothing.

    >>> [form_of(label) for label in ("Pair 12", "B", "Léa et Hugo", "Red team", "What we hoped")]
    ['pair 1', 'a', 'a & a', 'name', 'prose']
    """
    text = tidy(label[:200])
    if len(text) < 30 and re.search(r"\d|(^| )[^\W\d]$", text):
        return re.sub(r"(?<![^\W\d])[^\W\d]$", "a", re.sub(r"\d+((st|nd|rd|th)(?= ))?", "1", text))
    if re.fullmatch(r"[^&+/,()]+[&+/,][^()]+|\S+ (and|und|och|et|en|og|[eyi]) \S+", text):
        return "a & a"
    is_prose = re.search(rf"[ (](?!({_GROUP})\b)[a-z]{{2}}", label) and not label.islower()
    return "prose" if is_prose else label and "name"
