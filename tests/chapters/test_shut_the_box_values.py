"""The numbers in the Shut the Box chapters, against plain recursion on a small box."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from statistics import mean

import numpy as np
import pytest

from dicebook.chapters.shut_the_box import habits, strategy, variants
from dicebook.chapters.shut_the_box.seats import duel
from dicebook.games.shut_the_box import Rules, solve
from dicebook.games.shut_the_box.wording import answer
from dicebook.words import at_most, decimal, percent

BOX = (1, 2, 3, 4, 5, 6, 7)
ROLLS = {
    total: Fraction(ways, 36)
    for total, ways in Counter(a + b for a, b in product(range(1, 7), repeat=2)).items()
}


def subsets(tiles):
    return [some for size in range(len(tiles) + 1) for some in combinations(tiles, size)]


@cache
def moves(tiles, roll):
    """Highest tile first, which is how the book breaks a tie."""
    legal = [move for move in subsets(tiles) if sum(move) == roll]
    return sorted(legal, key=lambda move: move[::-1], reverse=True)


def after(tiles, move):
    return tuple(tile for tile in tiles if tile not in move)


def won(tiles):
    return 0 if tiles else 1


def values(payoff, choose, allowed=moves):
    """The mean payoff from any position. `choose` is given the values of the allowed moves."""

    @cache
    def value(tiles):
        total = 0
        for roll, chance in ROLLS.items():
            options = [value(after(tiles, move)) for move in allowed(tiles, roll)]
            total += chance * (choose(options) if options else payoff(tiles))
        return total

    return value


best_chance = values(won, max)
lowest_sum = values(sum, min)


def best_moves(tiles, roll, value=best_chance, choose=max):
    worth = {move: value(after(tiles, move)) for move in moves(tiles, roll)}
    return [move for move in worth if worth[move] == choose(worth.values())]


def loss(tiles, roll, options):
    """The chance that is given up by taking the best of these moves."""
    best = max(best_chance(after(tiles, move)) for move in moves(tiles, roll))
    return best - max(best_chance(after(tiles, move)) for move in options)


def reached(pick):
    """The chance of meeting each position, for a player who makes the move `pick(tiles, roll)`."""
    chances = Counter({BOX: Fraction(1)})
    for tiles, roll in product(reversed(subsets(BOX)), ROLLS):
        if chances[tiles] and moves(tiles, roll):
            chances[after(tiles, pick(tiles, roll))] += chances[tiles] * ROLLS[roll]
    return chances


def final_sums(pick):
    sums = Counter()
    for (tiles, chance), roll in product(reached(pick).items(), ROLLS):
        if not moves(tiles, roll):
            sums[sum(tiles)] += chance * ROLLS[roll]
    return sums


def play_to_win(tiles, roll):
    return best_moves(tiles, roll)[0]


def choices():
    """Each position and roll with several moves. Only "all but the 1" can never arise."""
    positions = [tiles for tiles in subsets(BOX) if tiles != BOX[1:]]
    return [(tiles, roll) for tiles, roll in product(positions, ROLLS) if moves(tiles, roll)[1:]]


HABITS = {  # the moves that each likes best score lowest
    "highest tile": lambda move: [-tile for tile in reversed(move)],
    "own tile": lambda move: len(move) > 1,
    "keep 1, 2, 3": lambda move: len({1, 2, 3} & set(move)),
    "fewest tiles": len,
}


@cache
def by_habit(*names, payoff=won):
    def allowed(tiles, roll):
        left = moves(tiles, roll)
        for dislike in map(HABITS.get, names):
            left = [move for move in left if dislike(move) == min(map(dislike, left))]
        return left

    return values(payoff, mean, allowed)(BOX)


def spaced(tiles):
    return " ".join(map(str, tiles))


def plus(move):
    return "+".join(map(str, move))


def either(tied):
    *others, last = map(plus, tied)
    return f"{', '.join(others)} or {last}" if others else last


@pytest.fixture(scope="module")
def solution():
    return solve(Rules(tiles=BOX))


@pytest.fixture(scope="module")
def decisions(solution):
    return list(solution.decisions())


def test_the_working_on_two_tiles(shown):
    strategy.working_table(solve(Rules(tiles=(2, 3))))
    assert shown.tables["by-hand"] == [
        ["Open", "V", "Working"],
        ["none", "1", "the game is won"],
        ["2", "1/36", "1/36 × 1"],
        ["3", "1/18", "2/36 × 1"],
        ["2 3", "37/324", "1/36 × 1/18 + 2/36 × 1/36 + 4/36 × 1"],
    ]


def test_one_step_lists_the_terms_of_a_positions_chance(solution, shown):
    tiles = (2, 3, 5)
    strategy.one_step_table(solution, tiles)
    rows = shown.rows("one-step")
    assert [(row["Roll"], row["Best move"]) for row in rows] == [
        (str(roll), plus(play_to_win(tiles, roll))) for roll in ROLLS if moves(tiles, roll)
    ]
    terms = [Fraction(row["Chance"]) * Fraction(row["Value left"]) for row in rows]
    assert sum(terms) == best_chance(tiles)


def test_the_answer_speaks_of_shutting_the_box_only_if_that_is_how_to_win(solution, mentions):
    assert mentions(answer(solution), "shutting the box", percent(best_chance(BOX)))
    other = answer(solve(Rules(tiles=4, win_total=3)))
    assert mentions(other, "winning") and not mentions(other, "shutting the box")


def test_the_matrix_of_best_play_on_three_tiles(shown):
    # The only choice is on a first 3. Best play keeps 1 and 2, which can go together or singly.
    general = strategy.by_the_engine(Rules(tiles=3, dice="1d4"))
    strategy.best_play_matrix(general)
    rows = {row.pop("from ↓ to →"): row for row in shown.rows("matrix")}
    steps = {
        tiles: {target: chance for target, chance in row.items() if chance != "0"}
        for tiles, row in rows.items()
    }
    assert steps["1 2 3"] == {"2 3": "1/4", "1 3": "1/4", "1 2": "1/4", "2": "1/4"}
    assert steps["2 3"] == {"2": "1/4", "3": "1/4", "lost": "1/2"}
    assert steps["1 2"] == {"1": "1/4", "2": "1/4", "won": "1/4", "lost": "1/4"}
    assert general.outcomes["won"] == Fraction(2 + 6 + 6 + 4, 64)


def test_the_engine_finds_the_best_chance():
    assert strategy.by_the_engine(Rules(tiles=5)).value == best_chance((1, 2, 3, 4, 5))


@pytest.mark.parametrize(
    ("goal", "value", "choose", "heading", "spell", "scale"),
    [
        ("win", best_chance, max, "Chance of winning", percent, 100),
        ("sum", lowest_sum, min, "Mean score", decimal, 1),
    ],
)
def test_every_first_move(shown, goal, value, choose, heading, spell, scale):
    returned = strategy.first_roll_table(solve(Rules(tiles=BOX, goal=goal)))
    for roll, row in zip(ROLLS, shown.rows("first-roll"), strict=True):
        worth = {move: value(after(BOX, move)) for move in moves(BOX, roll)}
        best = choose(worth.values())
        costs = {move: abs(best - worth[move]) for move in worth if worth[move] != best}
        assert returned[roll] == best
        assert row == {
            "Roll": str(roll),
            "Shut": either(best_moves(BOX, roll, value, choose)),
            heading: spell(best),
            "Alternatives (cost)": ", ".join(
                f"{plus(move)} ({decimal(scale * costs[move])})"
                for move in sorted(costs, key=costs.get)
            ),
        }


def test_a_long_list_of_first_moves_says_how_many_are_left_out(
    solution, shown, monkeypatch, has_numbers
):
    monkeypatch.setattr(strategy, "MAX_FIRST_MOVES", 10)
    strategy.first_roll_table(solution)
    others = len(moves(BOX, 12)) - len(best_moves(BOX, 12))
    *listed, rest = shown.rows("first-roll")[-1]["Alternatives (cost)"].split(", ")
    assert len(listed) == 3 and has_numbers(rest, others - 3)


def test_the_whole_strategy(solution, decisions, shown):
    strategy.full_tables(solution, decisions)
    download = {(row["Open"], row["Roll"]): row for row in shown.rows("strategy")}
    printed = {(row["Open"], roll): row for roll in ROLLS for row in shown.rows(f"roll-{roll}")}
    playable = [(tiles, roll) for tiles, roll in product(subsets(BOX), ROLLS) if moves(tiles, roll)]
    assert len(download) == len(printed) == len(playable)
    for tiles, roll in playable:
        best = best_moves(tiles, roll)
        chance = best_chance(after(tiles, best[0]))
        row = download[spaced(tiles), str(roll)]
        assert (row["Shut"], row["Tie"]) == (either(best), "yes" if best[1:] else "no")
        assert float(row["Value"]) == pytest.approx(chance, abs=1e-10)
        assert printed[spaced(tiles), roll] == {
            "Open": spaced(tiles),
            "Shut": f"{either(best)} (tie)" if best[1:] else either(best),
            "Chance of winning": percent(chance),
        }


def test_the_strategy_says_which_dice_to_roll(shown):
    solution = solve(Rules(tiles=(1, 7), one_die="high-shut"))
    strategy.full_tables(solution, list(solution.decisions()))
    dice = {row["Open"]: row["Dice to roll here"] for row in shown.rows("strategy")}
    assert dice == {"1 7": "two dice", "7": "two dice", "1": "one die"}


def test_how_often_best_play_shuts_each_tile(solution, decisions, shown, has_numbers):
    offered, taken = Counter(), Counter()
    for (tiles, roll), tile in product(choices(), BOX):
        if {tile in move for move in moves(tiles, roll)} == {True, False}:
            offered[roll, tile] += 1
            if any(tile in move for move in best_moves(tiles, roll)):
                taken[roll, tile] += 1
    strategy.picture(solution, decisions)
    shares = shown.axes("strategy").images[0].get_array()
    rolls = [int(label.get_text()) for label in shown.axes("strategy").get_yticklabels()]
    drawn = {(rolls[y], BOX[x]): share for (y, x), share in np.ma.ndenumerate(shares)}
    assert drawn == {cell: taken[cell] / offered[cell] for cell in offered}

    def overall(tile):
        return sum(taken[r, tile] for r in ROLLS) / sum(offered[r, tile] for r in ROLLS)

    assert has_numbers(shown.alts["strategy"], min(BOX, key=overall))


def test_small_change_leaves_more_rolls_playable(shown, has_numbers):
    # 2, 3 and 6 make 2, 3, 5, 6, 8, 9 and 11; 5 and 6 make only 5, 6 and 11.
    solution = solve(Rules(tiles=6))
    assert strategy.playable(solution, (5, 6)) == {5: 4, 6: 5, 11: 2}
    strategy.change_chart(solution, (2, 3, 5, 6), 5)
    assert has_numbers(shown.alts["small-change"], 23, 36, 11)
    top, bottom = (ax.get_title("left") for ax in shown.charts["small-change"].axes)
    assert has_numbers(top, 5, 2, 3, 6) and has_numbers(bottom, "2+3", 5, 6)


def test_each_habit_beside_best_random_and_worst_play(solution, shown, mentions):
    ranked = habits.evaluate(solution)
    assert ranked == {names: by_habit(*names) for names in habits.COMBINATIONS}
    assert list(ranked.values()) == sorted(ranked.values(), reverse=True)
    habits.habits_chart(solution, ranked)
    expected = [best_chance(BOX), *ranked.values(), by_habit(), values(won, min)(BOX)]
    ax = shown.axes("habits")
    assert [bar.get_width() for bar in ax.containers[0]] == [float(p) for p in expected]
    assert [text.get_text() for text in ax.texts] == [percent(p) for p in expected]
    kept = percent(max(ranked.values()) / best_chance(BOX))
    assert mentions(shown.alts["habits"], kept, "best play")


@pytest.mark.parametrize("house", [{}, {"shut": "one-tile"}, {"rows": 2}])
def test_the_habits_that_are_defined_are_those_that_are_tried(house):
    solution = solve(Rules(tiles=3, **house))
    defined = [line.split("**")[1] for line in habits.definitions(solution.rules).splitlines()]
    tried = {name for names in habits.evaluate(solution) for name in names}
    assert sorted(defined) == sorted(f"{name.capitalize()}:" for name in tried)


def test_the_best_habit_for_a_score_is_the_lowest(mentions):
    solution = solve(Rules(tiles=BOX, goal="sum"))
    lowest = min(by_habit(*names, payoff=sum) for names in habits.COMBINATIONS)
    assert next(iter(habits.evaluate(solution).values())) == lowest
    extra = decimal(lowest - lowest_sum(BOX))
    assert mentions(habits.against_best(solution, lowest), extra, "to the mean score")
    assert mentions(habits.against_best(solution, lowest_sum(BOX)), "as well")


def test_the_rule_to_remember(solution, mentions, has_numbers):
    kept = percent(by_habit("fewest tiles", "highest tile") / best_chance(BOX))
    line = habits.one_line(solution)
    assert mentions(line, habits.ADVICE["fewest tiles"], habits.ADVICE["highest tile"])
    assert has_numbers(line, kept) and not mentions(line, "random")


def test_the_rule_to_remember_where_each_die_counts(mentions):
    # With two two-sided dice, 1 & 1 or 1 & 2 may shut the 1, and any roll may shut the 2.
    # Shutting the 1 first wins for certain, and only 2 & 2 forces the 2, which leaves 3/4.
    solution = solve(Rules(tiles=2, dice="2d2", shut="one-tile"))
    assert mentions(habits.one_line(solution), habits.ADVICE["big, or lowest"], "as well")
    assert habits.evaluate(solution)["big, or lowest",] == Fraction(3, 4) + Fraction(3, 16)
    assert habits.evaluate(solution)["highest tile",] == Fraction(3, 4)


def test_the_rule_to_remember_on_two_rows(mentions):
    line = habits.one_line(solve(Rules(tiles=4, rows=2)))
    assert mentions(line, habits.ADVICE["front tiles"], habits.ADVICE["highest tile"])


def test_the_advice_admits_when_guessing_is_nearly_as_good(mentions):
    solution = solve(Rules(tiles=(4, 5, 7, 8), goal="sum"))
    ranked = habits.evaluate(solution)
    guess = values(sum, mean)((4, 5, 7, 8))
    assert min(ranked.values()) < guess
    *_, guessing = habits.advice(solution, list(solution.decisions()), ranked)
    assert mentions(guessing, "random", "slightly")
    assert decimal(min(ranked.values())) == decimal(guess)


def test_the_advice(solution, decisions, mentions):
    best = max(habits.COMBINATIONS, key=lambda names: by_habit(*names))
    own_tile, habit, guessing = habits.advice(solution, decisions, habits.evaluate(solution))
    assert mentions(own_tile, "no other move")
    assert habits.in_words(best) in habit
    assert mentions(habit, "chance of winning", percent(by_habit(*best)))
    assert mentions(guessing, "random", "chance of winning", percent(by_habit()))


def test_the_advice_counts_the_choices_in_which_the_own_tile_is_best(has_numbers):
    fewest_left = values(len, min)
    cases = [(tiles, roll) for tiles, roll in choices() if roll in tiles]
    right = sum((roll,) in best_moves(tiles, roll, fewest_left, min) for tiles, roll in cases)
    solution = solve(Rules(tiles=BOX, goal="count"))
    own_tile, *_ = habits.advice(solution, list(solution.decisions()), habits.evaluate(solution))
    assert has_numbers(own_tile, right, len(cases))


def test_the_own_tile_is_never_wrong(solution, decisions, mentions):
    losses = [loss(tiles, roll, [(roll,)]) for tiles, roll in choices() if roll in tiles]
    assert set(losses) == {0}
    assert mentions(habits.own_tile_test(solution, decisions), "True", len(losses))


def test_a_false_maxim_is_shown_at_its_worst(mentions):
    fewest_left, losses = values(len, min), {}
    for tiles, roll in choices():
        worth = {move: fewest_left(after(tiles, move)) for move in moves(tiles, roll)}
        obedient = [worth[move] for move in worth if not {1, 2, 3} <= set(move)]
        if 0 < len(obedient) < len(worth):
            losses[tiles, roll] = min(obedient) - min(worth.values())
    tiles, roll = max(losses, key=losses.get)
    failures = sum(cost > 0 for cost in losses.values())
    solution = solve(Rules(tiles=BOX, goal="count"))
    verdict = habits.one_two_three_test(solution, list(solution.decisions()))
    assert mentions(verdict, "False", len(losses), failures)
    best = either(best_moves(tiles, roll, fewest_left, min))
    assert mentions(verdict, spaced(tiles), roll, best, decimal(losses[tiles, roll]), "mean score")


def test_a_back_tile_counts_as_one_of_1_2_and_3(mentions):
    # With the front 3 shut, a 6 can still take 1, 2 and the 3 that stands behind the 2.
    solution, tiles = solve(Rules(tiles=4, rows=2)), (1, -1, 2, -3, 4, -4)
    verdict = habits.one_two_three_test(solution, [(tiles, 6, solution.ranked(tiles, 6))])
    assert mentions(verdict, "1 choice")


def test_a_card_and_its_costliest_mistakes(solution, shown):
    def by_card(tiles, roll):
        return moves(tiles, roll)[0]

    card = {roll: [solution.box.mask(move) for move in moves(BOX, roll)] for roll in ROLLS}
    habits.card_tables(solution, card)
    assert shown.tables["card"][1:] == [
        [str(roll), ", ".join(map(plus, moves(BOX, roll)))] for roll in ROLLS
    ]
    meets, mistakes = reached(by_card), []
    for tiles, roll in choices():
        played, best = by_card(tiles, roll), best_moves(tiles, roll)
        if meets[tiles] and played not in best:
            often = meets[tiles] * ROLLS[roll]
            row = {
                "Open": spaced(tiles),
                "Roll": str(roll),
                "Card": f"{plus(played)} ({percent(best_chance(after(tiles, played)))})",
                "Best": f"{either(best)} ({percent(best_chance(after(tiles, best[0])))})",
                "Arises in": percent(often),
            }
            mistakes.append((often * loss(tiles, roll, [played]), row))
    mistakes.sort(key=lambda mistake: -mistake[0])
    assert shown.rows("card-mistakes") == [row for _, row in mistakes[:5]]


def test_the_final_sums(solution, shown, mentions):
    sums = final_sums(play_to_win)
    variants.score_chart(solution)
    assert shown.bars("scores") == {score: float(sums[score]) for score in range(max(+sums) + 1)}
    average = sum(score * chance for score, chance in sums.items())
    assert mentions(shown.alts["scores"], variants.AIMS["win"], decimal(average))


def test_playing_to_win_beside_playing_for_a_low_sum(shown, mentions, has_numbers):
    def for_a_low_sum(tiles, roll):
        return best_moves(tiles, roll, lowest_sum, min)

    sentence = variants.two_goals(Rules(tiles=BOX))
    winners_sum = sum(score * chance for score, chance in final_sums(play_to_win).items())
    scorers_chance = values(won, max, for_a_low_sum)(BOX)
    assert shown.tables["two-goals"] == [
        ["Playing for", "Wins", "Mean score"],
        ["A win", percent(best_chance(BOX)), decimal(winners_sum)],
        ["A low sum", percent(scorers_chance), decimal(lowest_sum(BOX))],
    ]
    losses = {choice: loss(*choice, for_a_low_sum(*choice)) for choice in choices()}
    costliest = [choice for choice in losses if losses[choice] == max(losses.values())]
    tiles, roll = costliest[-1]
    differing = sum(cost > 0 for cost in losses.values())
    chance = best_chance(after(tiles, play_to_win(tiles, roll)))
    to_win = [*map(plus, best_moves(tiles, roll)), percent(chance)]
    for_score = [*map(plus, for_a_low_sum(tiles, roll)), at_most(chance - losses[tiles, roll])]
    assert has_numbers(sentence, differing, len(losses), *tiles, roll, *to_win, *for_score)
    assert mentions(sentence, variants.AIMS["sum"], "at most")


def test_playing_to_win_beside_playing_for_few_tiles(shown):
    variants.two_goals(Rules(tiles=BOX), "count")
    assert [(row["Playing for"], row["Mean score"]) for row in shown.rows("two-goals")] == [
        ("A win", decimal(values(len, min, lambda *choice: best_moves(*choice)[:1])(BOX))),
        ("A low count of tiles", decimal(values(len, min)(BOX))),
    ]


def test_the_house_rules(shown, mentions, has_numbers):
    # From a separate, slow solver. The first is published as 7.143% at
    # github.com/andy327/shut-the-box, and the second exactly at
    # github.com/UnaryPlus/shut-the-box-strategy.
    nine_tiles = {
        "Always roll all the dice": Fraction(466473281, 6530347008),
        "Must roll one on a low total": Fraction(956177159, 9795520512),
        # It lies between the rule above and the rule below, and those two are equal.
        "May roll one on a low total": Fraction(956177159, 9795520512),
        "May roll one once high tiles are shut": Fraction(956177159, 9795520512),
        "Must roll one once high tiles are shut": Fraction(2840041, 38263752),
        "All the dice, but two tiles a move": Fraction(261972817, 4897760256),
    }
    house = variants.house_table(Rules())
    rows = shown.rows("house-rules")
    assert {name: house[name, 9] for name in nine_tiles} == nine_tiles
    assert {row["Rule"]: row["9 tiles"] for row in rows} == {
        name: percent(chance) for name, chance in nine_tiles.items()
    }
    assert rows[0]["10 tiles"] == percent(best_chance(tuple(range(1, 11))))
    assert rows[0]["12 tiles"] == percent(Fraction(275901419419, 76169967501312))
    kindest = variants.kindest(Rules(), house)
    best = [name for name, chance in nine_tiles.items() if chance == max(nine_tiles.values())]
    assert [name for name in nine_tiles if mentions(kindest, name)] == best
    assert has_numbers(kindest, 9)


def test_the_house_rules_have_a_column_for_a_smaller_box(shown):
    rules = Rules(tiles=3, rows=2, goal="count")
    assert variants.house_table(rules)["Always roll all the dice", 3] == solve(rules).value
    assert list(shown.rows("house-rules")[0]) == ["Rule", "3 tiles", "9 tiles"]


def test_the_second_players_share_against_each_sum(shown, has_numbers):
    def share_against(target):
        def share(tiles):
            if sum(tiles) == target:
                return Fraction(1, 2)
            return 1 if sum(tiles) < target else 0

        return values(share, max)((1, 2, 3, 4, 5))

    variants.duel_chart(duel(solve(Rules(tiles=5)).box))
    drawn = dict(shown.axes("duel").lines[0].get_xydata())
    # Every first roll has a move, so the highest sum is 15 − 2.
    assert drawn == {target: float(share_against(target)) for target in range(14)}
    even = min(target for target in range(14) if share_against(target) >= Fraction(1, 2))
    assert has_numbers(shown.alts["duel"], even)
