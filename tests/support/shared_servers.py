"""One PostgreSQL and one Hindsight for a whole run, however many processes run its tests."""

import asyncio
import json
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from threading import Thread

from standup_pm.embedded import Servers, throwaway_servers
from standup_pm.settings import Settings


class Host:
    """Runs them on a loop of its own, which keeps turning while synchronous tests run."""

    def __init__(self):
        self._folder = tempfile.TemporaryDirectory()
        self.note = Path(self._folder.name) / "servers.json"
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._serve())
        self._thread = Thread(target=self._loop.run_until_complete, args=[self._task], daemon=True)
        self._thread.start()

    def stop(self):
        self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join()
        self._loop.close()
        self._folder.cleanup()

    async def _serve(self):
        try:
            # The defaults alone, so that no developer's settings apply.
            async with throwaway_servers(Settings.model_construct()) as ours:
                await ours.memory_ready()
                self._publish(
                    urls=[ours.database_url, ours.hindsight_url, ours.hindsight_api_key], pids=ours.pids
                )
                await asyncio.Event().wait()
        except asyncio.CancelledError:
            pass
        except Exception as error:
            self._publish(error=f"{type(error).__name__}: {error}")

    def _publish(self, **note):
        draft = self.note.with_suffix(".draft")
        draft.write_text(json.dumps(note))
        draft.replace(self.note)


@dataclass(frozen=True)
class _Running:
    pid: int

    async def ready(self):
        """The host has waited for that."""


def wait_for(note):
    while not note.exists():
        time.sleep(0.1)
    found = json.loads(note.read_text())
    if "error" in found:
        raise RuntimeError(f"The servers did not start. {found['error']}")
    return Servers(*found["urls"], {name: _Running(pid) for name, pid in found["pids"].items()})
