"""Who asks the house for something."""

from engine.rules import Value


class Visitor(Value, frozen=True):
    """Somebody on a server, as Discord describes them. A button may give their id alone."""

    user: int
    name: str = ""
    username: str = ""
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    bot: bool = False


class Caller(Value, frozen=True):
    guild: int
    person: Visitor
    language: str
    channel: int
    """Where they ask; 0 for nowhere."""
    parent: int
    """The channel that holds it, if it is a thread."""
    request: int
    """Names this one request, so that it cannot move chips twice, and any game that it opens."""
    now: float

    @property
    def user(self) -> int:
        return self.person.user

    def has_role(self, role: int) -> bool:
        """A server's own id names the role that everybody has."""
        return role == self.guild or role in self.person.roles
