"""Progress for people, on standard error."""

from rich.console import Console
from rich.progress import Progress

from standup_pm.embedded import Servers


def progress_bar() -> Progress:
    """A progress bar that shows only on a terminal, and disappears when it is done."""
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False)


async def wait_for_memory(servers: Servers) -> None:
    """Shows a spinner until Hindsight answers."""
    with Console(stderr=True).status("Starting Hindsight"):
        await servers.memory_ready()
