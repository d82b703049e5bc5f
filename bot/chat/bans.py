from bot.chat.services import Services
from bot.house import bans


def Thaws(services: Services) -> bans.Thaws:
    return bans.Thaws(services.house)
