"""Fox and Numbat in words."""

from fractions import Fraction

from dicebook import markup, svg
from dicebook.games.described import Described
from dicebook.games.fox_and_numbat.chase import Position, Solution, moved
from dicebook.games.fox_and_numbat.rules import Rules
from dicebook.words import chance, decimal, listing, percent


def how_to_play(rules: Rules) -> list[str]:
    """The rules, a sentence or two each."""
    ordinary = rules.die == (1, 2, 3, 4, 5, 6)
    die = "an ordinary die" if ordinary else f"a die with faces {listing(rules.die)}"
    moves = [_how_it_moves("numbat", rules.numbat_faces), _how_it_moves("fox", rules.fox_faces)]
    match rules.landing:
        case "overshoot":
            landing = "It need not land there exactly."
        case "exact":
            landing = "It must land there exactly: too high a roll is wasted."
        case "bounce":
            landing = "It must land there exactly: any excess is walked back."
    match rules.catch:
        case "reach":
            catch, caught = "reaching or passing", "on or behind"
        case "pass":
            catch, caught = "getting past", "behind"
    also = f" So a walk back that ends {caught} the fox loses." if rules.bounces else ""
    return [
        f"The fox starts on square {rules.fox} and the numbat on square {rules.numbat}.",
        f"Roll {die}, again and again. {' '.join(moves)}",
        f"The numbat wins by getting home, to square {rules.home}. {landing}",
        f"The fox wins by {catch} the numbat.{also}",
    ]


def _how_it_moves(animal: str, faces: tuple[int, ...]) -> str:
    if not faces:
        return f"The {animal} never moves."
    return f"On {listing(sorted(set(faces)), 'or')}, the {animal} moves that many squares."


def standing(solution: Solution) -> str:
    """Who is favoured, as a sentence without its full stop."""
    numbat, fox = solution.numbat, solution.fox
    leader = "numbat" if numbat > fox else "fox"
    if not numbat + fox:
        return "Neither animal can win"
    if max(numbat, fox) == 1:
        return f"The {leader} always wins"
    if numbat == fox:
        return "The two animals have equal chances"
    if abs(numbat - fox) <= (numbat + fox) * Fraction(1, 10):
        return f"The chase is about even, with the {leader} just ahead"
    return f"The {leader} is the favourite"


def answer(solution: Solution) -> str:
    text = (
        f"{standing(solution)}. The numbat's chance of winning is {chance(solution.numbat)}, "
        f"and the fox's is {chance(solution.fox)}."
    )
    if solution.never:
        text += f" The chance that the game never ends is {percent(solution.never)}."
    return text


def summary(solution: Solution) -> str:
    return f"{standing(solution)}. The numbat gets home in {percent(solution.numbat)} of games."


def coincidence(solution: Solution) -> str:
    """A warning for teachers, if the numbat's share of the rolls happens to be near its chance."""
    share = Fraction(len(solution.rules.numbat_faces), len(solution.rules.die))
    if not 0 < abs(share - solution.numbat) < Fraction(1, 30):
        return ""
    return (
        " That is close to its share of the rolls, but only by coincidence. On the standard board "
        f"with the numbat on 5, it gets 2/3 of the rolls and wins "
        f"{percent(solution.varied(**vars(Rules(numbat=5))).numbat)}."
    )


def told(rules: Rules, position: Position, face: int) -> str:
    """What a roll has just done."""
    fox, numbat = moved(rules, position, face)
    if face in rules.fox_faces:
        return f"The fox {'moves to' if face else 'stays on'} square {fox}."
    if numbat < 0:
        return "The numbat bounces right off the board."
    if rules.bounces and position[1] + face > rules.home:
        return f"The numbat bounces back to square {numbat}."
    return f"The numbat {'stays on' if numbat == position[1] else 'moves to'} square {numbat}."


def panel(game: Described) -> str:
    solution = Solution.of(game)
    rows: list[markup.Bar] = [
        (name.capitalize(), p, percent(p), solution.colour(name))
        for name, p in solution.chances().items()
    ]
    if solution.never:
        rows.append(("Neither", solution.never, percent(solution.never), svg.GREY))
    length = solution.remark() or f"The mean number of rolls is {decimal(solution.mean_rolls)}."
    return (
        markup.headline("The numbat wins", percent(solution.numbat), solution.numbat)
        + markup.bars(standing(solution), rows, 1)
        + markup.paragraph(length)
    )
