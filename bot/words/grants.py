"""Chips that hosts grant and revoke."""

from bot.house.grants import Adjusted
from bot.words import cases, text
from bot.words.language import say, say_n
from data.people.acts import Chips, ChipsEach


def told(done: Adjusted) -> str:
    if done.chips > 0:
        return say_n(
            "A host has given you {n} chip. Your wallet holds {wallet}.",
            "A host has given you {n} chips. Your wallet holds {wallet}.",
            done.chips,
            wallet=done.wallet,
        )
    return say_n(
        "A host has taken {n} chip from you. Your wallet holds {wallet}.",
        "A host has taken {n} chips from you. Your wallet holds {wallet}.",
        -done.chips,
        wallet=done.wallet,
    )


def adjusted(done: Adjusted) -> str:
    player = text.user(done.filed.user)
    return say("{player} now has {chips} in their wallet.", player=player, chips=done.wallet)


def granted_to_all(grant: ChipsEach) -> str:
    return say_n(
        "Granted {chips} each to {n} wallet.",
        "Granted {chips} each to {n} wallets.",
        grant.wallets,
        chips=cases.detail(Chips(grant.chips)),
    )
