"""A player's own cards: the private panel in the channel, and the DM."""

from bot.words import text
from bot.words.hand import best, half
from bot.words.language import say
from engine.cards.deck import Cards
from engine.table.views import PrivateView


def dms_closed() -> str:
    return say(
        "I can't send you DMs, so use `/cards` or the **My cards** button to see your hand. "
        "You can play as usual."
    )


def heading(view: PrivateView) -> str:
    hand = str(view.hand)
    if view.over:
        return say("Hand #{hand} (over) · your cards", hand=hand)
    if view.folded:
        return say("Hand #{hand} (folded) · your cards", hand=hand)
    return say("Hand #{hand} · your cards", hand=hand)


def holding(hole: Cards, board: Cards, low: bool) -> str:
    name, made = best(hole, board, low)
    if made is None:
        return half(f"**{name}**", low=low)
    if low:
        return say("Low: **{hand}** with {cards}", hand=name, cards=text.cards(made.hole))
    return say("High: **{hand}** with {cards}", hand=name, cards=text.cards(made.hole))


def queued(price: int) -> str:
    return say("Queued: **call {chips}**", chips=price) if price else say("Queued: **check/fold**")


def cancel_queued() -> str:
    return say("Cancel queued action")


def queue_check_fold() -> str:
    return say("Queue check/fold")


def queue_call(price: int) -> str:
    return say("Queue call {chips}", chips=price) if price else say("Queue call…")


def play_in(channel: int, place: str) -> str:
    """`place` names the channel and its server, if they are known."""
    link = text.channel(channel)
    if place:
        return say("Play in {channel} ({place})", channel=link, place=text.safe(place, 80))
    return say("Play in {channel}", channel=link)


def how_to_stop() -> str:
    return say("To stop these, press Stop DMs on your cards there, or use `/poker dms`.")
