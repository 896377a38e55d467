"""Taking updates, as messages or by form."""
