"""One edition of the book: its rules, its executed notebooks, and what follows from them."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from html import escape
from importlib.metadata import version
from itertools import product
from pathlib import Path
from platform import python_version
from typing import Any, Self

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dicebook import __version__, words
from dicebook.chapters import pages
from dicebook.games import kinds
from dicebook.games.lessons import pieces
from dicebook.games.listed import GAMES, GUESTS, Listed, game_named
from dicebook.games.parameters import Parameters, share_out
from dicebook.publish import assets, licences, passages, students
from dicebook.publish.downloads import download
from dicebook.publish.handout_files import handouts
from dicebook.publish.jobs import Notebook, code_of, general_chapter, kinds_of, prepare, tags, v4
from dicebook.publish.kernels import Progress, execute
from dicebook.publish.panels import Presets, panel, panel_alone
from dicebook.publish.shown_cells import wrapped
from dicebook.publish.sources import ROOT, notebooks, without_notebooks
from dicebook.publish.web import WebNotebook, for_the_web
from dicebook.teach import citation, in_words
from dicebook.teach.document import PAPERS
from dicebook.teach.handouts import FORMATS, KINDS, named
from dicebook.teach.lesson import audience, lesson, timetable
from dicebook.teach.links import lesson_link
from dicebook.teach.sheets import LEVELS


class Edition:
    def __init__(
        self,
        values: Mapping[str, Mapping[str, Any]],
        executed: Mapping[str, Notebook],
        why_no_runtime: str,
        guests: Mapping[str, tuple[str, str]],
    ) -> None:
        self.values, self.executed, self.why_no_runtime = values, executed, why_no_runtime
        self.has_runtime, self.guests = not why_no_runtime, guests

    @classmethod
    def make(
        cls,
        root: Path,
        values: Mapping[str, Mapping[str, Any]],
        progress: Progress,
        guests: Sequence[Listed] = (),
    ) -> Self:
        """Execute every notebook; `values` holds any changed parameters, by notebook."""
        jobs = [prepare(path, values.get(name, {})) for name, path in notebooks(root).items()]
        general = [*(GAMES[name] for name in without_notebooks()), *guests]
        jobs += [general_chapter(game, values.get(game.name, {})) for game in general]
        files = {game.name: (Path(game.file).name, code_of(game)) for game in guests}
        checked, executed = {job.name: job.parameters for job in jobs}, execute(jobs, progress)
        try:
            assets.fetch_runtime()
        except assets.NoRuntimeError as error:
            return cls(checked, executed, str(error), files)
        return cls(checked, executed, "", files)

    def save(self, path: Path) -> None:
        saved = [self.values, self.executed, self.why_no_runtime, self.guests]
        path.write_text(json.dumps(saved), encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        """In the process that makes the pages. From now on, `GAMES` lists the guests."""
        values, executed, why_no_runtime, guests = json.loads(path.read_text(encoding="utf-8"))
        executed = {name: v4.to_notebook_json(notebook) for name, notebook in executed.items()}
        for name, (file, code) in guests.items():
            GUESTS[name] = file, code
            game_named(name)
        return cls(values, executed, why_no_runtime, guests)

    @property
    def general(self) -> list[str]:
        """The games that have the general chapter, and so no line in the table of contents."""
        return list(dict.fromkeys([*without_notebooks(), *self.guests]))

    @property
    def notes(self) -> list[str]:
        """What whoever builds it should be told."""
        if self.has_runtime:
            return []
        return [
            "The panels show only their default answers, and cells cannot be run: "
            f"{self.why_no_runtime}. To turn them on, install Node.js and build online."
        ]

    def notebook(self, name: str) -> str:
        """The notebook as Sphinx should read it, with its panel and its runnable cells."""
        notebook, cells = self._on_the_web[name].notebook.copy(), []
        for cell in notebook.cells:
            if "exercises" in tags(cell):
                link = f'<a href="../{self.student_copy(name)}" download>student copy</a>'
                offer = f"To set these, hand out the notebook's {link}, which has no answers."
                cell = v4.new_markdown_cell(f"{cell.source}\n\n{offer}", id=cell.id)
            if "panel" not in tags(cell):
                cells.append(cell)
                continue
            html = panel(name, self._rules, self._presets, self.has_runtime)
            outputs = [v4.new_output("display_data", {"text/html": html})]
            heading = "## Play the game" if name in GAMES else cell.source.splitlines()[0]
            cells.append(v4.new_markdown_cell(heading, id="panel-heading"))
            cells.append(
                v4.new_code_cell(
                    "# panel", id="panel", outputs=outputs, metadata={"tags": ["remove-input"]}
                )
            )
            if name in self.general:  # it has no lesson page to offer them
                offer = f"These handouts are for the rules of this page.\n\n{self._downloads(name)}"
                cells.append(v4.new_markdown_cell(offer, id="handouts"))
        # Running a class by itself would show nothing.
        notebook.cells = cells if name in self.general else wrapped(cells, name, self.has_runtime)
        return str(v4.writes(notebook))

    def prose(self, source: str) -> str:
        """A Markdown page with its numbers filled in. The pages are Jinja templates."""
        jinja = Environment(
            loader=FileSystemLoader(ROOT / "book"),
            undefined=StrictUndefined,
            trim_blocks=True,
            comment_start_string="{##",
        )
        return jinja.from_string(source).render(
            rules=self._rules,
            solved=self._solved,
            games=GAMES,
            summary=in_words.summary,
            general=self.general,
            kinds_of=kinds_of,
            words=words,
            spell=kinds.spell,
            citation=citation,
            figure=self._figure,
            handouts=lambda name: "\n\n".join(
                [self._downloads(name), *self._handouts[name, "a4"][1]]
            ),
            lesson=lambda name: lesson(self._taught[name][1]),
            timetable=timetable,
            audience=audience,
            address=self._address,
            with_links=self._with_links,
            wheel=assets.WHEEL,
            student_copy=self.student_copy,
            version=__version__,
            version_of=version,
            python=python_version(),
            npm_version=assets.npm_version if self.has_runtime else lambda _: "not included",
            software=self._software,
        )

    def student_copy(self, name: str) -> str:
        """The address of a notebook as a task sheet, if it makes one."""
        has_any = students.has_student_copy(self.executed[name])
        return f"downloads/{name}/{name}-student.ipynb" if has_any else ""

    def files(self) -> dict[str, bytes]:
        """Everything in the site that is not left to Sphinx, by address."""
        files = {
            ".nojekyll": b"",
            "licences/dicebook.txt": (ROOT / "LICENSE").read_bytes(),
            "_static/mathjax.js": assets.mathjax(),
            "_static/panel/dicebook.zip": assets.browser_package(),
            f"downloads/{assets.WHEEL}": assets.wheel(),
        }
        files |= {f"_static/{name}": font for name, font in assets.web_fonts().items()}
        files |= {each.address: each.text() for each in self._software}
        if self.has_runtime:
            files |= {f"_static/{name}": content for name, content in assets.runtime().items()}
        for game in GAMES:
            html = panel_alone(game, self._rules[game], self._presets, self.has_runtime)
            files[f"panels/{game}.html"] = html.encode("utf-8")
        for name, notebook in self.executed.items():
            # The theme's download button leads here, where Sphinx has put the bare source.
            files[f"_sources/notebooks/{name}.ipynb"] = download(notebook)
            if address := self.student_copy(name):
                files[address] = download(students.student_copy(notebook))
        for name, web in self._on_the_web.items():
            files |= {f"downloads/{name}/{file}": content for file, content in web.files.items()}
        for (name, paper), (made, _) in self._handouts.items():
            files |= {_handout_address(name, file, paper): made[file] for file in made}
        return files

    @cached_property
    def _on_the_web(self) -> dict[str, WebNotebook]:
        return {
            name: for_the_web(passages.on_the_site(notebook), f"../downloads/{name}")
            for name, notebook in self.executed.items()
        }

    @cached_property
    def _software(self) -> list[licences.Software]:
        listed = licences.software().values()
        return [each for each in listed if self.has_runtime or not each.with_panels]

    @cached_property
    def _rules(self) -> dict[str, Parameters]:
        return {game: share_out(self.values.get(game, {}), *kinds_of(game))[0] for game in GAMES}

    @cached_property
    def _presets(self) -> Presets:
        return pages.own_presets(self.values)

    @cached_property
    def _solved(self) -> dict[str, Any]:
        return {game: GAMES[game].solve(rules) for game, rules in self._rules.items()}

    @cached_property
    def _taught(self) -> dict[str, tuple[str, Any]]:
        """What has a lesson and handouts in the book: its game, and its solution."""
        return {game: (game, self._solved[game]) for game in GAMES} | {
            name: (game, GAMES[game].solve(self._presets[game, preset]))
            for name, (game, preset) in pages.LESSONS.items()
        }

    @cached_property
    def _handouts(self) -> dict[tuple[str, str], tuple[dict[str, bytes], list[str]]]:
        """For each lesson and paper, the files, and notes on any that are lacking."""
        return {
            (name, paper): handouts(GAMES[game], solution, paper, LEVELS, FORMATS)
            for (name, (game, solution)), paper in product(self._taught.items(), PAPERS)
        }

    def _figure(self, notebook: str, name: str) -> str:
        alt = escape(self._on_the_web[notebook].alts[name])
        return f'<img src="../downloads/{notebook}/{name}.svg" alt="{alt}">'

    def _address(self, name: str, page: str) -> str:
        game, solution = self._taught[name]
        return "../" + escape(lesson_link(GAMES[game], solution.rules, page))

    def _with_links(self, name: str, text: str) -> str:
        """A lesson's text for a page in `book/`. Its links are HTML, as Sphinx knows no queries."""
        return "".join(
            f'<a href="{self._address(name, page)}">{escape(words)}</a>' if page else words
            for words, page in pieces(text)
        )

    def _downloads(self, name: str) -> str:
        """A table of the lesson's handouts."""
        rows = ["| Handout | PDF, to print | Word, to edit |", "|---|---|---|"]
        for stem in dict.fromkeys(named(kind, level) for kind in KINDS for level in LEVELS):
            title = re.sub(f" ({'|'.join(LEVELS)})$", r", \1", stem.replace("-", " ")).capitalize()
            cells = [
                " · ".join(
                    f'<a href="../{_handout_address(name, stem + suffix, paper)}" '
                    f'aria-label="{title}{form} ({paper.capitalize()})">{paper.capitalize()}</a>'
                    for paper in PAPERS
                    if stem + suffix in self._handouts[name, paper][0]
                )
                for suffix, form in ((".pdf", ""), (".docx", ", in Word"))
            ]
            rows += [f"| {' | '.join([title, *cells])} |"] if any(cells) else []
        return "\n".join(rows)


def _handout_address(lesson: str, file: str, paper: str) -> str:
    return f"downloads/handouts/{paper}/{lesson}-{file}"
