"""No table message, panel or DM sent under simcord may hold a card hidden from its reader."""

import json
import re
from collections import defaultdict

from engine.cards.deck import show

CARD = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]")


class Secrecy:
    """A listener of the dealer, which notes who may see what."""

    def __init__(self):
        self._public = defaultdict(set)
        self._private = defaultdict(set)

    def watch(self, dealer):
        self._dealer = dealer
        dealer.listeners.append(self)

    def table_changed(self, ref, view):
        if deal := self._dealer._games.running(ref).game.tables[ref.table].deal:
            holes = [player.hole for player in deal.hand.players]
            face_up = [*deal.hand.boards, *(holes[player] for player in deal.shown)]
            self._public[deal.commitment].update(*(show(cards).split() for cards in face_up))
            for person, hole in zip(deal.people, holes, strict=True):
                mine = show(sum(deal.hand.boards, hole)).split()
                self._private[person.user, deal.number].update(mine)

    def noticed(self, ref, notice): ...

    def frozen(self, ref, channel): ...

    def dissolved(self, ref): ...

    def check(self, env):
        backend = env.backend
        readers = {record.token: record.user_id for record in backend.interactions.values()}
        readers |= {str(channel): user for user, channel in backend.dm_channels.items()}
        for request in env.http_requests:
            sent = json.dumps(request.json, ensure_ascii=False)
            cards, seal = set(CARD.findall(sent)), re.search(r"Deck seal (\w+)", sent)
            if seal and '"more:' in sent:
                assert cards <= self._public[seal[1]], sent
            elif number := re.search(
                r'"(?:Hand #(\d+).{0,10} · your cards|## .*?Hand #(\d+))', sent
            ):
                (user,) = [readers[part] for part in request.path.split("/") if part in readers]
                assert cards and cards <= self._private[user, int(number[1] or number[2])], sent
