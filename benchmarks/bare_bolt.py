"""The baseline for `/assign`: a Bolt handler that recalls, calls the model, retains and replies.

Run as a process of its own, with a bank's name. It has no queue, ledger, checks or retries.
"""

import asyncio
import sys
from os import environ
from typing import Any

import aiohttp
from groq import AsyncGroq
from hindsight_client import Hindsight
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncSay
from slack_sdk.web.async_client import AsyncWebClient


async def serve(bank: str) -> None:
    memory, groq = Hindsight(environ["HINDSIGHT_URL"], environ["HINDSIGHT_API_KEY"]), AsyncGroq()
    slack = AsyncWebClient(
        environ["SLACK_BOT_TOKEN"], environ["SLACK_API_URL"], session=aiohttp.ClientSession()
    )
    app = AsyncApp(client=slack)

    @app.command("/assign")
    async def assign(ack: AsyncAck, command: dict[str, Any], say: AsyncSay) -> None:
        await ack()
        task = command["text"]
        # The same cheap kind of recall as the bot's. Hindsight's defaults are slower.
        recalled = await memory.arecall(
            bank, task, types=["world", "experience"], budget="low", max_tokens=2000
        )
        history = "\n".join(f"{each.tags} {each.text}" for each in recalled.results)
        reply = await groq.chat.completions.create(
            model="openai/gpt-oss-120b",
            messages=[{"role": "user", "content": f"Who should {task}?\n{history}"}],
            max_completion_tokens=1000,
        )
        await memory.aretain(bank, f"Assigned: {task}", document_id=f"record:{command['trigger_id']}")
        await say(reply.choices[0].message.content or "")

    handler = AsyncSocketModeHandler(app, environ["SLACK_APP_TOKEN"], web_client=slack)
    await handler.start_async()  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    asyncio.run(serve(sys.argv[1]))
