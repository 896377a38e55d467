"""The one grammar of dates that people type. Dates in files are read by `bot.adapters.files`."""
