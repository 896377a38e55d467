"""What every feature relies on: taking messages in, the agenda, posting once, and keeping memory in step."""
