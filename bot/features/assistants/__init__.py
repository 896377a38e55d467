"""Access for a person's own coding assistant: their token, and what the MCP server tells it."""

from bot.features.assistants.views import token_lines

__all__ = ["token_lines"]
