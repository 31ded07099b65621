"""Run notebooks for a command, side by side."""

import asyncio
import os
import warnings
from collections.abc import Iterator, Mapping

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode

from ..chunks import ONE_THREAD_EACH
from ..progress import progress


def run_all(notebooks: Mapping[str, NotebookNode], at_once: int, **environment: str) -> None:
    """Run the named notebooks with this Python. Their warnings and their first error become ours.

    An error or Ctrl+C stops them all.
    """
    # On more threads, sums would be rounded differently, and results would depend on the machine.
    environment = os.environ | ONE_THREAD_EACH | environment | {"TQDM_DISABLE": "1"}
    cells = sum(len(notebook.cells) for notebook in notebooks.values())
    bar, waiting = iter(progress(range(cells), "Running")), iter(notebooks.items())

    async def take_turns() -> None:
        for name, notebook in waiting:
            await _run(name, notebook, environment, bar)

    async def side_by_side() -> None:
        async with asyncio.TaskGroup() as group:
            for _ in range(at_once):
                group.create_task(take_turns())

    try:
        asyncio.run(side_by_side())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
    next(bar, None)  # its end, which clears it


async def _run(name: str, notebook: NotebookNode, environment: dict, bar: Iterator) -> None:
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    options = {"extra_arguments": ["--log-level=CRITICAL"], "coalesce_streams": True}
    client = NotebookClient(notebook, kernel, allow_errors=True, **options)
    try:
        await client.async_start_new_kernel(env=environment)
        await client.async_start_new_kernel_client()
        for index, cell in enumerate(notebook.cells):
            await client.async_execute_cell(cell, index)
            next(bar)
            for output in list(cell.get("outputs", [])):
                if output.output_type == "error":
                    raise ValueError(f"{name} failed: {output.evalue or output.ename}")
                if output.get("name") == "stderr":
                    cell.outputs.remove(output)
                    warnings.warn(output.text.strip(), stacklevel=1)
    except DeadKernelError:
        if await kernel.is_alive():  # nbclient reports being stopped as a dead kernel
            raise asyncio.CancelledError from None
        raise OSError(f"Python stopped in {name}, perhaps for lack of memory.") from None
    finally:
        if client.kc:
            client.kc.stop_channels()
        if kernel.has_kernel:
            await kernel.shutdown_kernel()
