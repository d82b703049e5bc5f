"""A player's own cards: the private panel in the channel, and the DM."""

from bot.chat.messages.buttons import at_table
from bot.chat.messages.payload import BLUE, Button, Payload
from bot.chat.pictures import hole_picture
from bot.dealer.running import TableRef
from bot.words import text
from engine.table.views import HandView, PrivateView

DMS_CLOSED = (
    "I can't send you DMs, so use `/cards` or the **My cards** button to see your hand. "
    "You can play as usual."
)


def panel(
    ref: TableRef, view: PrivateView, wants_dms: bool, *, picture: bool, note: str = ""
) -> Payload:
    state = " (over)" if view.over else " (folded)" if view.folded else ""
    lines = [f"Hand #{view.hand}{state} · your cards", f"**{text.cards(view.hole)}**"]
    for index, board in enumerate(view.boards if view.boards[0] else ()):
        lines.append(f"{text.board_label(view.boards, index)}: {text.cards(board)}")
        for low in (False, True)[: 1 + view.rules.variant.hi_lo]:
            name, made = text.best(view.hole, board, low)
            half = "Low" if low else "High"
            cards = f" with {text.cards(made.hole)}" if made else ""
            lines.append(f"{half}: **{name}**{cards}")

    queue = []
    if view.queued:
        price = view.queued.price
        lines.append(f"Queued: **{f'call {price:,}' if price else 'check/fold'}**")
        queue.append(Button("Cancel queued action", at_table("unqueue", ref, view.hand), BLUE))
    elif view.may_queue:
        at = (view.hand, view.street)
        queue.append(Button("Queue check/fold", at_table("queue", ref, *at, 0)))
        # Without a price yet, the button only brings the panel up to date.
        queue.append(
            Button(f"Queue call {view.price:,}", at_table("queue", ref, *at, view.price))
            if view.price
            else Button("Queue call…", at_table("price", ref, view.hand))
        )
    label = "Stop DMs" if wants_dms else "Resume DMs"
    dms = Button(label, at_table("panel-dms", ref, view.hand, not wants_dms))
    return Payload(
        content="\n".join([*lines, note]).strip(),
        rows=[queue, [dms]],
        picture=hole_picture(view.hole) if picture else None,
    )


def direct_message(hand: HandView, view: PrivateView, channel: int, place: str) -> Payload:
    return Payload(
        f"## {text.cards(view.hole)}\n"
        f"{text.hand_title(hand)}\n"
        f"Play in <#{channel}>{f' ({text.safe(place, 80)})' if place else ''}\n"
        "-# To stop these, press Stop DMs on your cards there, or use `/poker dms`."
    )
