"""What may be asked of the ledger and of memory, and by whom."""
