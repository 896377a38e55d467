"""The one grammar of the dates that people type. Dates in files are read in `bot.adapters.files`."""
