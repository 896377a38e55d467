"""How the embedded Hindsight server is configured and started."""

import math
import os
import signal
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import aiohttp
import psycopg

from bot.adapters.memory.client import CALLS_PER_REFLECTION
from bot.core.errors import UserError
from standup_pm.embedded import postgres
from standup_pm.embedded.folder import Folder, write_private
from standup_pm.embedded.processes import LOOPBACK, Child, Server
from standup_pm.settings import Settings

DATABASE = "hindsight"
API_KEY = "hindsight-api-key"
ADVICE = "To use another server instead, set HINDSIGHT_URL."
MODEL_ADVICE = "Check the STANDUP_PM_MEMORY_MODEL_* settings, or unset them."

# All that it sees of our environment: how to find Python and the model, and how to reach the network.
INHERITED = ("PATH", "HOME", "TMPDIR", "LANG", "XDG_CACHE_HOME", "LD_LIBRARY_PATH", "PYTHONPATH")
INHERITED_PREFIXES = ("HF_", "SSL_CERT_")
INHERITED_SUFFIXES = ("_PROXY", "_CA_BUNDLE")

LIBRARIES = {
    "PYTHONUTF8": "1",
    "PYTHON_DOTENV_DISABLED": "1",  # A .env above its folder would override all of this.
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "ORT_DISABLE_TELEMETRY": "1",  # ONNX Runtime otherwise reports to Microsoft.
    "TOKENIZERS_PARALLELISM": "false",
    # A record is one sentence, which more threads do not embed much sooner.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
OPTIONS = {
    "HOST": LOOPBACK,
    "TENANT_EXTENSION": "hindsight_api.extensions.builtin.tenant:ApiKeyTenantExtension",
    "MCP_ENABLED": "false",
    "LOG_LEVEL": "warning",
    "EMBEDDINGS_PROVIDER": "onnx",
    "RERANKER_PROVIDER": "rrf",
    "DB_POOL_MIN_SIZE": "1",
    "DB_POOL_MAX_SIZE": "12",
    "DB_SESSION_SETUP_ON_ACQUIRE": "false",  # Needed only behind a pooler.
    "RETAIN_EXTRACTION_MODE": "chunks",
    # We recall by neither links nor dates in the query.
    "SEMANTIC_LINK_MIN_SIMILARITY": "1.0",
    "QUERY_ANALYZER_LANGUAGES": "en",
    # An index for each small bank takes a second to build, and a scan is as quick.
    "VECTOR_INDEX_MIN_ROWS": "10000",
    # Each of these would keep text after its record is deleted.
    "LLM_TRACE_ENABLED": "false",
    "AUDIT_LOG_ENABLED": "false",
    "ENABLE_OBSERVATION_HISTORY": "false",
    "OTEL_TRACES_ENABLED": "false",
    "SKIP_LLM_VERIFICATION": "true",
    "WORKER_ID": "standup-pm",
}


@dataclass(frozen=True)
class HindsightOptions:
    """The settings for a command's Hindsight, and whether the command is about to rebuild memory."""

    settings: Settings
    rebuilding: bool = False

    @property
    def model(self) -> str:
        return self.settings.standup_pm_embedding_model


def built_with(folder: Folder) -> str | None:
    """The embedding model with which this folder's memory was built, if it has been."""
    return folder.model_name_file.read_text().strip() if folder.model_name_file.exists() else None


def url(port: int) -> str:
    return f"http://{LOOPBACK}:{port}"


async def prepare_database(folder: Folder, port: int, wanted: HindsightOptions) -> bool:
    """Makes Hindsight's database ready for the chosen model, and returns whether memory starts out empty."""
    admin_url = postgres.url(folder, port, "postgres")
    await postgres.create_database(admin_url, DATABASE)
    earlier = built_with(folder)
    if earlier and await postgres.has_rows(postgres.url(folder, port, DATABASE), "documents"):
        if earlier == wanted.model:
            return False
        # Vectors from two models cannot be compared, and Hindsight notices only if their lengths differ.
        if not wanted.rebuilding:
            raise UserError(
                f"Memory was built with the model {earlier}, but STANDUP_PM_EMBEDDING_MODEL is {wanted.model}. "
                "Set it back, or run `standup-pm rebuild-memory`."
            )
    # Made anew, which also clears what an interrupted first start left of Hindsight's migrations.
    await postgres.drop_database(admin_url, DATABASE)
    await postgres.create_database(admin_url, DATABASE)
    write_private(folder.model_name_file, wanted.model)
    return True


def prepare(
    wanted: HindsightOptions,
    folder: Folder,
    port: int,
    postgres_port: int,
    postgres_up: Callable[[], Awaitable[None]],
) -> Server:
    """Describes how to start and check Hindsight, for a `Supervisor` to run."""
    settings, database_url = wanted.settings, postgres.url(folder, postgres_port, DATABASE)
    env = environment(settings, port, database_url, folder.secret(API_KEY))
    advice = MODEL_ADVICE if settings.standup_pm_memory_model_provider else ADVICE

    async def spawn(output: IO[bytes]) -> Child:
        return subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("hindsight_main.py"), folder.mark],
            stdin=subprocess.DEVNULL,
            stdout=output,
            env=env,
            cwd=folder.path,
            start_new_session=True,
        )

    async def start_over() -> None:
        # PostgreSQL may have died under it, in the middle of a migration.
        await postgres_up()
        with suppress(psycopg.OperationalError):
            await prepare_database(folder, postgres_port, wanted)

    log_file = folder.log("hindsight")
    return Server(
        "Hindsight", log_file, spawn, lambda: answers(url(port)), signal.SIGTERM, advice, start_over
    )


async def answers(hindsight_url: str) -> bool:
    """Whether the Hindsight at this address passes its health check."""
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=5)) as session,
            session.get(f"{hindsight_url.rstrip('/')}/health") as response,
        ):
            return response.ok
    except (aiohttp.ClientError, OSError):
        return False


def environment(settings: Settings, port: int, database_url: str, api_key: str) -> dict[str, str]:
    """The Hindsight process's whole environment, which has none of the bot's own secrets."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name in INHERITED
        or name.startswith(INHERITED_PREFIXES)
        or name.upper().endswith(INHERITED_SUFFIXES)
    }
    options = {
        **OPTIONS,
        **_embedding_options(settings.standup_pm_embedding_model),
        **_model_options(settings),
        "PORT": str(port),
        "DATABASE_URL": database_url,
        "TENANT_API_KEY": api_key,
    }
    return inherited | LIBRARIES | {f"HINDSIGHT_API_{name}": value for name, value in options.items()}


def _embedding_options(model: str) -> dict[str, str]:
    # The E5 family was trained with these prefixes, and they mislead any other model.
    is_e5 = "e5" in Path(model).name.lower().split("-")
    return {
        "EMBEDDINGS_ONNX_MODEL_ID": str(Path(model).resolve()) if Path(model).is_dir() else model,
        "EMBEDDINGS_ONNX_QUERY_PREFIX": "query: " if is_e5 else "",
        "EMBEDDINGS_ONNX_PASSAGE_PREFIX": "passage: " if is_e5 else "",
    }


def _model_options(settings: Settings) -> dict[str, str]:
    if not settings.standup_pm_memory_model_provider:
        return {"LLM_PROVIDER": "none"}
    key = settings.standup_pm_memory_model_api_key
    chosen = {
        "LLM_PROVIDER": settings.standup_pm_memory_model_provider,
        "LLM_MODEL": settings.standup_pm_memory_model_name,
        "LLM_BASE_URL": settings.standup_pm_memory_model_url,
        "LLM_API_KEY": key.get_secret_value() if key else None,
    }
    seconds = math.ceil(settings.standup_pm_model_timeout)
    # Hindsight's own limits are raised to ours, and never lowered.
    limits = {
        "LLM_TIMEOUT": max(120, seconds),
        "REFLECT_LLM_TIMEOUT": max(30, seconds),
        "REFLECT_WALL_TIMEOUT": max(300, CALLS_PER_REFLECTION * seconds),
    }
    return {name: str(value) for name, value in (chosen | limits).items() if value}
