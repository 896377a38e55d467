"""What an answer says about how it was made."""

PLAIN_WORDS = "In plain words, without the language model."
MODEL_WORDS = "Worded by a language model, and checked against the linked messages."
MEMORY_BEHIND = ":warning: Memory is behind, so this may miss older or differently worded history."
