"""The figures that move, worked as a reader would, and held to the solvers."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import accumulate, islice
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from dicebook.chapters.horsies.fair import gap
from dicebook.cli import main
from dicebook.games import horsies
from dicebook.games.fox_and_numbat.chase import after
from dicebook.games.listed import GAMES
from dicebook.games.shut_the_box.wording import move_name, roll_name, tile_name, worth
from dicebook.words import decimal, percent

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
FIGURES = {
    "fox-and-numbat": ["#table-positions", "#figure-powers"],
    "horsies": ["#figure-fair-board"],
    "shut-the-box": ["#figure-strategy"],
}
RERUNS = {
    "fox-and-numbat": {"home": 12, "die": "1,1,3,4,5", "fox_faces": 5, "landing": "bounce"},
    "horsies": {"dice": "2d4", "horses": "1..8", "lanes": 3, "scratched": 4, "cards": 2},
    "shut-the-box": {"tiles": 4, "rows": 2, "goal": "sum", "one_die": "low-total-optional"},
}


@pytest.fixture(scope="module")
def rerun(tmp_path_factory):
    out = tmp_path_factory.mktemp("reruns")

    @cache
    def page_of(game):
        flags = [str(word) for pair in RERUNS[game].items() for word in ("-p", *pair)]
        assert main(["run", game, *flags, "-p", "games", "100", "--out", str(out)]) == 0
        return out / f"{game}.html"

    return page_of


@pytest.fixture(params=["the book", pytest.param("a rerun", marks=pytest.mark.release)])
def chapter(request, visit, browser):
    """A chapter opened from disk, where Python cannot load, and its solution."""

    def open_chapter(game):
        if request.param == "the book":
            page, values = visit(f"notebooks/{game}.html", from_disk=True), {}
        else:
            page, values = browser.new_page(), RERUNS[game]
            request.addfinalizer(page.close)
            page.goto(request.getfixturevalue("rerun")(game).as_uri())
        return page, GAMES[game].solve(GAMES[game].rules.read(values))

    return open_chapter


def press(figure, name):
    figure.get_by_role("button", name=name, exact=True).click()


def test_working_backwards_averages_the_faces_at_every_position(chapter):
    page, solution = chapter("fox-and-numbat")
    figure, rules, chance = page.locator("#table-positions"), solution.rules, solution.chance_from
    figure.get_by_role("slider").focus()
    for done, position in enumerate(solution.positions[::-1], 1):
        working = figure.get_by_role("status").inner_text()
        assert working.startswith(f"V{position} =") and percent(chance[position]) in working
        assert ("This is the start" in working) == (position == (rules.fox, rules.numbat))
        shown = [float(Fraction(text)) for text in figure.locator(".db-worth").all_inner_texts()]
        leads = [after(rules, position, face) for face in sorted(set(rules.die))]
        assert shown == pytest.approx([float(chance[lead]) for lead in leads], abs=1e-6)
        unknown = solution.positions[: len(solution.positions) - done + 1]
        assert ("equation to solve" in working) == any(lead in unknown for lead in leads)
        assert figure.locator(".db-arises", has_text="?").count() == len(unknown) - 1
        page.keyboard.press("ArrowRight")


def test_a_tapped_face_lights_its_square_its_term_and_its_position(visit):
    figure = visit("notebooks/fox-and-numbat.html", **PHONE).locator("#table-positions")
    figure.locator('[data-position="5,9"]').tap()
    figure.locator(".db-face").nth(1).tap()
    assert figure.locator(".db-average .db-lit").inner_text() == "3/4"
    assert figure.locator("td.db-lit").get_attribute("data-position") == "5,11"
    ring = figure.locator(".db-ring.db-lit").bounding_box()
    number = figure.locator(".db-track").get_by_text("11", exact=True).bounding_box()
    assert 0 < number["x"] - ring["x"] < ring["width"] / 2


@pytest.mark.repeats
@pytest.mark.parametrize("chapter", ["the book", "a rerun"], indirect=True)  # both, in every run
def test_the_powers_match_the_chain_at_each_roll(chapter):
    page, solution = chapter("fox-and-numbat")
    figure, steps = page.locator("#figure-powers"), list(islice(solution.chain.endings(), 7))
    numbat, fox = (accumulate([step.get(end, 0) for step in steps]) for end in ("numbat", "fox"))
    for k, won in enumerate(zip(numbat, fox, strict=True)):
        said = figure.locator(".db-so-far-k").inner_text()
        assert said.startswith(f"After {k} roll")
        assert re.findall(r"[\d.]+%", said) == [percent(p) for p in (*won, 1 - sum(won))]
        in_states = re.findall(r"([\d.]+)%", figure.locator(".db-flow").text_content())
        assert sum(map(float, in_states)) == pytest.approx(100, abs=0.2)
        press(figure, "Next")


def test_pointing_at_a_state_lights_its_row_and_its_arrows(visit):
    page = visit("notebooks/fox-and-numbat.html", **PHONE)
    figure = page.locator("#figure-powers")
    figure.get_by_role("img", name="(6,11)").tap()
    page.keyboard.press("ArrowRight")
    row = " ".join(figure.locator(".db-row-in-words").inner_text().split())
    assert row == "The row for (6,12): 2/3 to numbat, 1/6 to (11,12), 1/6 to fox."
    assert figure.locator(".db-pointing .db-arrow.db-lit").count() == 3
    place = GAMES["fox-and-numbat"].solve(GAMES["fox-and-numbat"].rules()).positions.index((6, 12))
    assert figure.locator(".db-row.db-lit").get_attribute("y") == str(place)


def test_a_designed_board_has_the_solvers_chances(chapter):
    page, solution = chapter("horsies")
    figure, rules = page.locator("#figure-fair-board"), solution.rules
    runners = [horse for horse, chance in solution.win.items() if chance]

    def board_in_view():
        lanes = figure.locator("code").text_content().split()[-1]
        designed = horsies.solve(replace(rules, lanes=[int(n) for n in lanes.split(",")]))
        chances = figure.locator(".db-chance").all_inner_texts()
        tiny = Fraction(1, 10**6)
        wins = [designed.win[horse] for horse in runners]
        assert chances == [percent(win) if win >= tiny else "<0.0001%" for win in wins]
        assert f"The gap is {decimal(100 * gap(designed))} " in figure.inner_text()
        return designed.rules.lane

    assert board_in_view() == rules.lane
    first, last = runners[0], runners[-1]
    press(figure, f"Lengthen horse {first}'s lane")
    longer = {first: rules.lane[first] + 1, last: rules.lane[last] + 1}
    assert board_in_view() == rules.lane | longer
    figure.get_by_role("checkbox").uncheck()
    for key in ("Home", "End"):
        figure.get_by_role("slider", name=f"Horse {first}'s lane").press(key)
        assert (designed := board_in_view())[last] == longer[last]
    page.reload()
    assert board_in_view() == designed and not figure.get_by_role("checkbox").is_checked()
    for board in ("Equal lanes", "In proportion to the rolls", "The fairest we found"):
        press(figure, board)
        assert board_in_view() != designed
    press(figure, "Yours")
    assert board_in_view() == designed


@pytest.mark.usefixtures("npm")
def test_a_designed_board_can_be_printed(visit):
    page = visit("notebooks/horsies.html", **PHONE)
    page.get_by_role("button", name="Lengthen horse 7's lane").tap()
    page.get_by_role("link", name="Print this board").tap()
    expect(page.locator(".db-rules-now")).to_contain_text("2,3,4,5,6,8,6,5,4,3,2")
    assert parse_qs(urlsplit(page.url).query)["show"] == ["handouts"]
    with page.expect_download(timeout=120_000) as download:
        press(page, "Board")
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_the_strategy_ranks_each_rolls_moves_as_the_solver_does(chapter):
    page, solution = chapter("shut-the-box")
    figure, rules = page.locator("#figure-strategy"), solution.rules

    def tiles_in_view():
        pressed = figure.locator(".db-tile-row [aria-pressed=true]").all_inner_texts()
        tiles = [tile for tile in rules.all_tiles if tile_name(tile) in pressed]
        said = figure.locator(".db-position").inner_text()
        assert worth(rules, solution.worth_of(tiles)[0]) in said
        expected = []
        for roll in solution.box.ways[solution.throws(tiles)[0].dice] if tiles else ():
            if moves := solution.ranked(tiles, roll):
                scale = 100 if rules.plays_to_win else 1
                best = " or ".join(move_name(move.shut) for move in moves if move.best)
                others = ", ".join(
                    f"{move_name(move.shut)} ({decimal(scale * move.cost)})"
                    for move in moves
                    if not move.best
                )
                expected.append(f"{roll_name(roll)} {best} {worth(rules, moves[0].value)} {others}")
        rows = figure.locator(".db-ranked tbody tr").all_inner_texts()
        assert [row.split() for row in rows] == [row.split() for row in expected]
        return tiles

    assert tiles_in_view() == list(rules.all_tiles)
    for tile in rules.all_tiles[::-1][:-1]:
        button = figure.get_by_role("button", name=f"Tile {tile_name(tile)}", exact=True)
        if button.get_attribute("aria-pressed") == "true":
            button.press("Space")
        assert tile not in (tiles_left := tiles_in_view())
    page.reload()
    assert tiles_in_view() == tiles_left
    press(figure, "Open every tile")
    figure.locator("tbody button").last.click()
    assert len(tiles_in_view()) < len(rules.all_tiles)
    press(figure, "Undo")
    assert tiles_in_view() == list(rules.all_tiles)


@pytest.mark.repeats
@pytest.mark.parametrize("game", FIGURES)
def test_the_still_figure_stands_in_for_print_and_without_script(visit, game):
    page = visit(f"notebooks/{game}.html")
    plain = visit(f"notebooks/{game}.html", java_script_enabled=False)
    for anchor in FIGURES[game]:
        live, still = (page.locator(f"{anchor} > {part}") for part in (".db-live", ".db-still"))
        page.emulate_media(media="screen")
        assert live.is_visible() and not still.is_visible()
        page.emulate_media(media="print")
        assert still.is_visible() and not live.is_visible()
        assert plain.locator(f"{anchor} > .db-still").is_visible()
        plain.locator(f"{anchor} .db-offers > summary").click()
        assert not plain.locator(f"{anchor} .db-preview").is_visible()


@pytest.mark.parametrize("game", FIGURES)
def test_a_moving_figure_shows_and_credits_the_still_one_that_it_offers(chapter, game):
    page, _ = chapter(game)
    for figure in map(page.locator, FIGURES[game]):
        preview = figure.locator(".db-preview > :is(img, .db-scroll)")
        expect(preview).to_be_hidden()
        figure.get_by_text("Save", exact=True).click()
        expect(preview).to_be_visible()
        assert preview.evaluate("e => e.outerHTML") == figure.locator("> .db-still").inner_html()
        caption = figure.locator(".db-preview i").inner_text()
        assert caption == figure.locator("figcaption > .db-still").text_content()
        credit = figure.locator(".db-credit-line .db-to-copy").inner_text()
        assert caption.startswith(credit.partition(" From “")[0])


def test_nothing_is_animated_for_a_reader_who_asks_for_less_motion(visit):
    page = visit("notebooks/fox-and-numbat.html", reduced_motion="reduce")
    after_a_step = """live => {
        live.querySelector(".db-onward-step").click();
        return live.getAnimations({ subtree: true }).length > 0;
    }"""
    expect(page.locator(".db-live")).to_have_count(2)
    for motion, moves in (("reduce", False), ("no-preference", True)):
        page.emulate_media(reduced_motion=motion)
        for figure in page.locator(".db-live").all():
            figure.scroll_into_view_if_needed()
            assert figure.evaluate(after_a_step) == moves


def test_a_downloaded_notebook_has_only_the_still_figures(site):
    notebook = (site / "_sources/notebooks/shut-the-box.ipynb").read_text("utf-8")
    assert "least ready to shut" in notebook and '"moving"' not in notebook
