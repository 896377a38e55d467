"""The values that everything else is made of: people, calendars, updates and work. No I/O."""
