"""The script that runs as the Hindsight process: it fetches the embedding model, then serves.

Standard output is the log. Standard error is the terminal, until the model is here.
"""

import logging
import os
import sys
import time
from pathlib import Path
from typing import Any, TextIO

ONNX = "HINDSIGHT_API_EMBEDDINGS_ONNX_"
GRAPH = "onnx/model.onnx"
MODEL_FILES = [GRAPH, f"{GRAPH}_data", "config.json", "tokenizer*.json", "special_tokens_map.json"]
SECRETS = ("HINDSIGHT_API_DATABASE_URL", "HINDSIGHT_API_TENANT_API_KEY", "HINDSIGHT_API_LLM_API_KEY")


class Log:
    """Hindsight's log, which gives each problem's place and kind only, since messages can quote records."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, line: str) -> None:
        for secret in filter(None, map(os.environ.get, SECRETS)):
            line = line.replace(secret, "[secret]")
        print(time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime()), line, file=self._stream, flush=True)

    def record(self, *args: Any, **kwargs: Any) -> logging.LogRecord:
        """Logs warnings and errors as a record factory, which outlasts the handlers that Hindsight replaces."""
        record = logging.LogRecord(*args, **kwargs)
        if record.levelno < logging.WARNING:
            return record
        if Path(record.pathname).parent.name == "lifespan":
            # Uvicorn on why the server did not start, which is before it has seen any text.
            if (said := record.getMessage().strip()).startswith("Traceback"):
                self.write(f"FATAL {said.splitlines()[-1]}")
        else:
            error = sys.exception()
            kind = type(error).__name__ if error else ""
            self.write(f"{record.levelname} {record.name}:{record.lineno} {kind}".strip())
        return record


def main() -> None:
    log = Log(os.fdopen(os.dup(sys.stdout.fileno()), "w"))
    try:
        model = _fetch(os.environ[f"{ONNX}MODEL_ID"])
        log.write("starting")
        os.environ[f"{ONNX}MODEL_PATH"] = str(model / GRAPH)
        os.environ[f"{ONNX}TOKENIZER_NAME_OR_PATH"] = str(model)
        _silence_output()
        logging.setLogRecordFactory(log.record)
        _serve()
    except Exception as error:
        log.write(f"FATAL {' '.join(str(error).split())}")
        sys.exit(1)


def _fetch(model: str) -> Path:  # noqa: RET503 (`execve` never returns)
    """Returns the embedding model's folder. If it has to download the model, it then restarts this script."""
    if Path(model).is_dir():
        return _checked(Path(model), model)

    from huggingface_hub import snapshot_download

    try:
        return _checked(
            Path(snapshot_download(model, allow_patterns=MODEL_FILES, local_files_only=True)), model
        )
    except (OSError, ValueError):
        print(f"Downloading the embedding model {model}. This happens once.", file=sys.stderr)
    try:
        folder = _checked(Path(snapshot_download(model, allow_patterns=MODEL_FILES)), model)
    except Exception as error:
        raise OSError(
            f"Cannot download the embedding model {model} ({type(error).__name__}). Check the connection "
            f"to Hugging Face, and that STANDUP_PM_EMBEDDING_MODEL names a model that has {GRAPH}."
        ) from None
    # The download's clients keep their connections open, and starting this script anew closes them all.
    os.execve(sys.executable, sys.orig_argv, os.environ | {f"{ONNX}MODEL_ID": str(folder)})


def _checked(folder: Path, model: str) -> Path:
    for needed in (GRAPH, "tokenizer.json", "tokenizer_config.json"):
        if not (folder / needed).exists():
            raise FileNotFoundError(f"{model} has no {needed}. Correct STANDUP_PM_EMBEDDING_MODEL.")
    return folder


def _silence_output() -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(nowhere, stream.fileno())


def _serve() -> None:
    from hindsight_api.main import main as serve

    del sys.argv[1:]
    serve()  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    main()
