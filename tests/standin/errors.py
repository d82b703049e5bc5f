"""What Discord answers to a bad request, and what a test hears of its own mistakes."""

_ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    20026: (403, "Your bot has been flagged by our anti-spam system"),
    20031: (400, "Your name contains words that are not allowed"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40003: (400, "You are opening direct messages too fast"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged"),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation"),
    50278: (403, "Cannot send messages to this user due to having no mutual guilds"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    160006: (400, "Maximum number of active threads reached"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class ApiError(Exception):
    """An error answer. A known code brings its own status."""

    def __init__(self, code=0, detail="", *, status=None, retry_after=1.0, is_global=False):
        usual, text = _ERRORS.get(code, (500, "Error"))
        self.status = status or usual
        self.body = {"code": code, "message": f"{text}: {detail}" if detail else text}
        self.headers = {}
        if self.status == 429:
            self.body |= {"retry_after": retry_after, "global": is_global}
            self.headers = {
                "Retry-After": str(int(retry_after) + 1),
                "X-RateLimit-Scope": "global" if is_global else "user",
            }
            if is_global:
                self.headers["X-RateLimit-Global"] = "true"


class Impossible(AssertionError):
    """The test asked for something that Discord's app would not let a person do."""


class Unanswered(AssertionError):
    """The bot let an interaction's time run out."""
