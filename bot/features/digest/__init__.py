"""The morning digest of risks."""
