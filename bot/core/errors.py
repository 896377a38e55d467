"""The error that is meant to be read by a person."""


class UserError(Exception):
    """A problem that its reader can put right. The message names the cause and the fix."""
