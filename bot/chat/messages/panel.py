"""A player's own cards: the private panel in the channel, and the DM."""

from bot.chat.messages.buttons import at_table
from bot.chat.messages.payload import BLUE, Button, Payload
from bot.chat.pictures import hole_picture
from bot.dealer.running import TableRef
from bot.words import panel as words
from bot.words import text
from bot.words.buttons import switch_dms
from bot.words.hand import board_label
from bot.words.stakes import hand_title
from engine.table.views import HandView, PrivateView


def panel(
    ref: TableRef, view: PrivateView, wants_dms: bool, *, picture: bool, note: str = ""
) -> Payload:
    lines = [words.heading(view), f"**{text.cards(view.hole)}**"]
    for index, board in enumerate(view.boards if view.boards[0] else ()):
        lines.append(f"{board_label(view.boards, index)}: {text.cards(board)}")
        for low in (False, True)[: 1 + view.rules.variant.hi_lo]:
            lines.append(words.holding(view.hole, board, low))

    queue = []
    if view.queued:
        lines.append(words.queued(view.queued.price))
        queue.append(Button(words.cancel_queued(), at_table("unqueue", ref, view.hand), BLUE))
    elif view.may_queue:
        at = (view.hand, view.street)
        queue.append(Button(words.queue_check_fold(), at_table("queue", ref, *at, 0)))
        # Without a price yet, the button only brings the panel up to date.
        if view.price:
            call = at_table("queue", ref, *at, view.price)
        else:
            call = at_table("price", ref, view.hand)
        queue.append(Button(words.queue_call(view.price), call))
    dms = Button(switch_dms(wants_dms), at_table("panel-dms", ref, view.hand, not wants_dms))
    return Payload(
        content="\n".join([*lines, note]).strip(),
        rows=[queue, [dms]],
        picture=hole_picture(view.hole) if picture else None,
    )


def direct_message(hand: HandView, view: PrivateView, channel: int, place: str) -> Payload:
    return Payload(
        f"## {text.cards(view.hole)}\n"
        f"{hand_title(hand)}\n"
        f"{words.play_in(channel, place)}\n"
        f"-# {words.how_to_stop()}"
    )
