"""One file for each thing that the bot does."""
