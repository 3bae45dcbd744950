"""The one error that users are shown."""

from __future__ import annotations


class Refusal(Exception):
    """A request that is not carried out, with the reason and the HTTP status that says so."""

    def __init__(self, reason: str, status: int = 400) -> None:
        super().__init__(reason)
        self.status = status
