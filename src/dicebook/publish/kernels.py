"""Execute notebooks with papermill, side by side, and leave no kernel behind."""

import logging
import os
import re
import subprocess
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from tempfile import TemporaryDirectory
from typing import Any

import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError

from dicebook.errors import InputError, shown
from dicebook.metadata import RUN_AS
from dicebook.publish.jobs import GAME, PLACE, Job, Notebook, tags

Progress = Callable[[str, int, int], None]  # a notebook's name, cells done, cells in all


class BuildError(RuntimeError):
    """A notebook or a page failed. The input was not at fault."""


def execute(jobs: Sequence[Job], progress: Progress) -> dict[str, Notebook]:
    """The executed notebooks, by name. The first failure stops them all."""
    executed = {}
    # The slowest pages come late in the book. Started last, one would run on by itself.
    with closing(as_they_finish(jobs[::-1], progress)) as finished:
        for number, notebook in finished:
            if isinstance(notebook, Exception):
                raise notebook
            executed[jobs[-1 - number].name] = notebook
    return {job.name: executed[job.name] for job in jobs}


def as_they_finish(
    jobs: Sequence[Job], progress: Progress = lambda name, done, cells: None
) -> Generator[tuple[int, Notebook | Exception], None, None]:
    """Each job's number, with its notebook or its error. Closing this stops all that are left."""
    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    managers: list[AsyncKernelManager] = []
    with TemporaryDirectory(prefix="dicebook-", ignore_cleanup_errors=True) as scratch:
        pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
        waiting = {
            pool.submit(_run, job, _own_kernel(job, scratch, managers), progress): number
            for number, job in enumerate(jobs)
        }
        try:
            while waiting:
                # Short waits, because on Windows a long one is deaf to Ctrl-C.
                for future in sorted(wait(waiting, 0.1).done, key=waiting.__getitem__):
                    yield waiting.pop(future), future.exception() or future.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            while not all(future.done() for future in waiting):
                for manager in managers:
                    with suppress(AttributeError, OSError):  # not yet started, or already gone
                        manager.provisioner.process.kill()  # type: ignore[union-attr]
                wait(waiting, 0.1)


def _own_kernel(
    job: Job, scratch: str, managers: list[AsyncKernelManager]
) -> type[AsyncKernelManager]:
    """Kernels of this very interpreter, whatever else is registered as python3."""
    env = os.environ | {"IPYTHONDIR": scratch, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
    env[RUN_AS] = job.run_as
    place = {"cwd": str(job.folder or scratch), "env": env}

    class OwnKernel(AsyncKernelManager):
        def __init__(self, **options: Any) -> None:
            super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)
            managers.append(self)

        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            await super().start_kernel(**options | quiet | place)

    return OwnKernel


def _run(job: Job, kernel: type[AsyncKernelManager], progress: Progress) -> Notebook:
    cells = len(job.notebook.cells)
    if job.parameters:
        cells += 1  # papermill adds one to hold them
    started: list[Any] = []

    def start(cell: Any, cell_index: int) -> None:
        started.append(cell)
        progress(job.name, cell_index, cells)

    try:
        # The notebook goes in and out as an object: papermill reads braces in a path as a template.
        notebook = papermill.execute_notebook(
            job.notebook,
            None,
            job.parameters,
            progress_bar=False,
            kernel_manager_class=kernel,
            on_cell_start=start,
        )
    except papermill.PapermillExecutionError as error:
        if error.ename in ("InputError", "Mistake") and job.run_as:
            raise InputError(_in_its_file(error.evalue, job)) from None
        problem = f"{error.ename}: {error.evalue}"
        if started and GAME in tags(started[-1]) and job.run_as:
            raise InputError(f"The game's code in {job.run_as} failed. {problem}") from None
        raise BuildError(f"{job.name}.ipynb failed {_where(started)}: {problem}") from None
    except TimeoutError:
        raise BuildError(
            f"{job.name}.ipynb timed out {_where(started)}: its kernel stopped answering. "
            "The computer may be busy, so try again."
        ) from None
    except (DeadKernelError, RuntimeError) as error:
        raise BuildError(f"{job.name}.ipynb stopped {_where(started)}: {error}") from None
    progress(job.name, cells, cells)
    # Timings and random ids would make every build differ.
    del notebook.metadata["papermill"]
    for cell in notebook.cells:
        for key in ("papermill", "execution", PLACE):
            cell.metadata.pop(key, None)
        if job.run_as:
            _drop_chatter(cell)
        if "injected-parameters" in tags(cell):
            cell.id = "injected-parameters"
            if "dicebook" in notebook.metadata:
                cell.metadata.tags.append("remove-cell")  # the page states the rules in force
                cell.source += "# These win over the cell above. Delete this cell to go by that."
    return notebook


def _in_its_file(message: str, job: Job) -> str:
    """A mistake names the kernel's own copy of the game's code, which the reader never sees."""
    file = f"The game's cell in {job.run_as}" if job.run_as.endswith(".ipynb") else job.run_as
    return re.sub(
        r"(?m)^.*ipykernel_\d+.\d+\.py, line (\d+)",
        lambda place: f"{file}, line {int(place[1]) + job.lines_cut}",
        message,
    )


def _drop_chatter(cell: Any) -> None:
    """What a game prints is no part of its chapter, and a warning names this computer's folders."""
    if cell.cell_type == "code" and (GAME in tags(cell) or cell.source.startswith("%%book")):
        cell.outputs = [out for out in cell.outputs if out.output_type == "display_data"]


def _where(started: Sequence[Any]) -> str:
    """The cell that was running, counted as in the author's own file."""
    if not started:
        return "before its first cell"
    cell = started[-1]
    if PLACE not in cell.metadata:
        return "in the parameters that were given"
    first_line = cell.source.strip().partition("\n")[0]
    return f"in cell {cell.metadata[PLACE]} (text cells count), which begins {shown(first_line)}"
