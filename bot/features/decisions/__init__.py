"""`/decide`: recording decisions and standing rules."""
