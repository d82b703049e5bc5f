"""A player's statistics."""

import discord

from bot.chat.messages.payload import FELT, Payload
from bot.chat.pictures import profit_picture
from bot.house.statistics import Statistics
from bot.words import player_stats as words


def stats_message(player: Statistics) -> Payload:
    """It draws the graph, so call it in a thread."""
    blocks, picture = [words.heading(player)], None
    if ring := player.ring:
        net, adjusted = ring.lines()
        blocks += [
            words.results(ring, None if adjusted is None else round(adjusted[-1])),
            words.style(ring.totals),
            words.best_hand(player, ring.best_number),
        ]
        picture = profit_picture(net, adjusted)
    if player.tournaments:
        blocks.append(words.tournaments(player.tournaments))
    embed = discord.Embed(description="\n\n".join(map("\n".join, blocks)), colour=FELT)
    return Payload(embed=embed, picture=picture)
