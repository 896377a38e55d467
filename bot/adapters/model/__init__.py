"""The language model, its prompts, and the checks that its replies must pass."""
