"""What an e-mail says about who sent it and when."""

from typing import NamedTuple


class Envelope(NamedTuple):
    """The headers of one e-mail. Those of a forwarded e-mail are its first sender's, as the forwarder states them."""

    mail: str  # This names the file.
    sender: str | None
    address: str | None  # This is in lower case.
    subject: str
    sent: str  # This is the time of sending as text, and is empty if the e-mail does not give it.
    forwarder: "Envelope | None" = None  # This belongs to the e-mail that really arrived.

    def forwarded_in(self, outer: "Envelope") -> "Envelope":
        """Returns this envelope as one that came within another e-mail."""
        return self._replace(sender=self.sender or outer.sender, forwarder=outer.forwarder or outer)
