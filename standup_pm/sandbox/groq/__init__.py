"""A strict stand-in for Groq's chat API."""

from standup_pm.sandbox.groq.sandbox import FAILURES, GroqSandbox, tokens

__all__ = ["FAILURES", "GroqSandbox", "tokens"]
