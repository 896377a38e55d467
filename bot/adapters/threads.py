"""Threads for reading and folding, which would otherwise delay Slack's acknowledgements."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# This work holds the GIL, so more threads would finish it no sooner, and each keeps a heap of its own.
# The second is there so that one long history does not hold up every other channel.
_threads = ThreadPoolExecutor(max_workers=2, thread_name_prefix="computing")


async def run_in_thread(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Calls `function` away from the event loop."""
    return await asyncio.get_running_loop().run_in_executor(_threads, function, *arguments)
