"""Failures whose message is written for the person who caused them."""


class InputError(Exception):
    """The input cannot be used. Nothing was lost."""


class ConflictError(InputError):
    """The request rests on something that has since changed."""
