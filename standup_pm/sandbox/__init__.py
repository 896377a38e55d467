"""Local stand-ins for Slack and Groq, for the demo, replay and tests."""
