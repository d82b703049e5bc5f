"""Why a change of settings is refused."""

from bot.house import settings
from bot.words import text
from bot.words.durations import duration
from bot.words.language import say, say_n
from engine.errors import Refusal


def explain(refusal: Refusal) -> str | None:
    match refusal:
        case settings.Unchanged():
            return say("The settings are already that way. `/host settings` shows them.")
        case settings.EverybodyAHost():
            return say("That role would make everybody a host. Choose another.")
        case settings.HostRoleNeedsManager():
            return say("Only somebody with Manage Server can change the host role.")
        case settings.CannotLogThere(channel):
            return say(
                "I need **View Channel** and **Send Messages** in {channel} to log there.",
                channel=text.channel(channel),
            )
        case settings.OpenersConflict():
            return say("Choose either `openers: everyone` or an `opener_role`.")
        case settings.LastChannel():
            return say(
                "With no channel listed, poker is allowed everywhere. "
                "Use `allow_channel` to name where it should be played."
            )
        case settings.TooManyChannels(most):
            return say_n(
                "At most {n} channel can be listed. Its threads count as it.",
                "At most {n} channels can be listed. Their threads count as them.",
                most,
            )
        case settings.NoPresetToRemove(name):
            return say("This server has no preset called {name}.", name=text.safe(name, 32))
        case settings.BadPresetName():
            return say("Choose another name: that one is empty or built in.")
        case settings.TooManyPresets(most):
            return say_n(
                "A server can keep {n} preset. Remove it in `/host settings`.",
                "A server can keep {n} presets. Remove one in `/host settings`.",
                most,
            )
        case settings.AccountAgeOutOfRange(most):
            return say("The least age can be at most {most}.", most=duration(most))
    return None
