"""Leaderboards, podiums and a player's statistics."""

from collections.abc import Mapping
from typing import TypeAlias

import discord

from bot.chat.messages.payload import FELT, GOLD, Button, Payload, control_id
from bot.chat.pictures import profit_picture
from bot.words import text
from data.results import league, periods, standings
from data.results.leaderboards import PAGE, Board, Line, Metric, Own, Page
from data.results.player_stats import Career
from data.results.seasons import PODIUM, PODIUM_METRICS, Season
from engine.cards.ranking import high_name
from engine.table.state import Person

Podium: TypeAlias = Mapping[Metric, list[Line]]

METRICS = {
    Metric.NET: "Net chips",
    Metric.RATE: "Big blinds per 100 hands",
    Metric.POT: "Biggest pot",
    Metric.SCOOPS: "Scoops",
    Metric.HANDS: "Hands played",
    Metric.LEAGUE: "League points",
}
OWN_PAGE = 0
HISTORY_PAGE = 5

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_TO_RANK = {
    Metric.NET: "finish a hand at a table",
    Metric.RATE: f"play {standings.LEAST_HANDS} hands",
    Metric.POT: "win a pot",
    Metric.SCOOPS: "scoop a Hi/Lo pot",
    Metric.HANDS: "finish a hand at a table",
    Metric.LEAGUE: "finish a tournament",
}


def season_name(season: Season) -> str:
    number = periods.label(season.number)
    return f"{number}: {text.safe(season.name, 50)}" if season.name else number


def board_scope(board: Board, season: Season | None = None) -> str:
    period = season_name(season) if season else periods.label(board.period)
    return f"{period} · {standings.GAME_NAMES[board.game]}" if board.game else period


def board_numbers(board: Board) -> tuple[int, int, int]:
    """How a control's id names a board."""
    return list(Metric).index(board.metric), board.period, board.game


def _score(metric: Metric, score: int) -> str:
    if metric is Metric.RATE:
        return f"{score / 10:+,.1f}".replace("-", "−") if score else "0.0"
    return text.signed(score) if metric is Metric.NET else f"{score:,}"


def _line(metric: Metric, line: Line) -> str:
    # In code marks, or Discord would renumber tied ranks as a list.
    rank = _MEDALS.get(line.rank, f"`{line.rank:,}.`")
    return f"{rank} {text.name(line.person)} · **{_score(metric, line.score)}**"


def leaderboard_message(
    board: Board, season: Season | None, page: Page, user: int, own: Own, struck: bool
) -> Payload:
    metric = board.metric
    heading = [board_scope(board, season)]
    if season and season.ended_at is not None:
        heading.append(f"Ended {text.when(season.ended_at, 'D')}")
    if metric is Metric.LEAGUE:
        best = season.best_nights if season else league.USUAL_BEST_NIGHTS
        heading.append(f"Counting the best {text.count(best, 'night')}")
    elif metric is Metric.RATE:
        heading.append(f"From {standings.LEAST_HANDS} hands on")
    lines = [_line(metric, line) + " ◀" * (line.person.user == user) for line in page.lines]
    blocks = [heading, lines or ["Nobody is ranked yet."], [_own(board, user, own, struck)]]
    description = "\n\n".join(map("\n".join, blocks))
    embed = discord.Embed(title=f"🏆 {METRICS[metric]}", description=description, colour=GOLD)
    if page.number == 1 and not page.more:
        return Payload(embed=embed)

    def to(number: int) -> str:
        return control_id("leaderboard", *board_numbers(board), number, user)

    embed.set_footer(text=f"Page {page.number:,}")
    buttons = [
        Button("Previous", to(max(1, page.number - 1)), disabled=page.number == 1),
        Button("Next", to(page.number + 1), disabled=not page.more),
        Button("My rank", to(OWN_PAGE)),
    ]
    if page.number > 2:
        buttons.insert(0, Button("Top", to(1)))
    return Payload(embed=embed, rows=[buttons])


def _own(board: Board, user: int, own: Own, struck: bool) -> str:
    if struck:
        return f"<@{user}>: struck from this season"
    played = text.count(own.played, "night" if board.metric is Metric.LEAGUE else "hand")
    if not own.rank:
        so_far = f" ({played} so far)" if own.played else ""
        return f"<@{user}>: to be ranked, {_TO_RANK[board.metric]}{so_far}"
    score = _score(board.metric, own.score)
    result = played if board.metric is Metric.HANDS else f"{score} in {played}"
    return f"<@{user}>: **rank {own.rank:,}** · {result}"


def _dates(season: Season) -> str:
    start = text.when(season.started_at, "d")
    if season.ended_at is None:
        return f"Running since {start}"
    return f"{start} to {text.when(season.ended_at, 'd')}"


def _podium(podium: Podium, most: int) -> str:
    lines = []
    for metric in PODIUM_METRICS:
        if places := podium.get(metric):
            lines += [f"__{METRICS[metric]}__", *(_line(metric, line) for line in places[:most])]
            if len(places) > most:
                lines.append(f"and {len(places) - most:,} more, tied")
    return "\n".join(lines) or "Nobody was ranked."


def podium_message(season: Season, podium: Podium, stack: int | None) -> Payload:
    blocks = [f"**{season_name(season)}**\n{_dates(season)}", _podium(podium, PAGE)]
    if stack is not None:
        blocks.append(f"Everybody starts again with **{stack:,}** chips.")
    description = "\n\n".join(blocks)
    return Payload(
        embed=discord.Embed(title="🏆 The season is over", description=description, colour=GOLD)
    )


def history_message(podiums: Mapping[Season, Podium], page: int) -> Payload:
    """Newest first."""
    embed = discord.Embed(title="Seasons", colour=GOLD)
    for season, podium in podiums.items():
        result = "" if season.ended_at is None else f"\n{_podium(podium, PODIUM)}"
        embed.add_field(name=season_name(season), value=_dates(season) + result, inline=False)
    embed.set_footer(text="Full standings: /leaderboard season:NUMBER")
    older = min(season.number for season in podiums) > 1
    buttons = [
        Button("Newer", control_id("seasons", max(0, page - 1)), disabled=not page),
        Button("Older", control_id("seasons", page + 1), disabled=not older),
    ]
    return Payload(embed=embed, rows=[buttons] if page or older else ())


def _percent(part: int, whole: int) -> str:
    return f"**{part / whole:.0%}**" if whole else "–"


def stats_message(person: Person, career: Career) -> Payload:
    """It draws the graph, so call it in a thread."""
    totals = career.totals
    net, adjusted = career.lines()
    results = [f"Hands **{totals.hands:,}**", f"Net **{text.signed(totals.net)}** chips"]
    if adjusted is not None:
        results.append(f"All-in adjusted **{text.signed(round(adjusted[-1]))}**")
    results += [f"bb/100 **{_score(Metric.RATE, career.rate)}**", f"Biggest pot **{totals.pot:,}**"]
    style = [
        f"VPIP {_percent(totals.entered, totals.chances)}",
        f"Pre-flop raise {_percent(totals.raised, totals.chances)}",
        f"Showdowns won **{totals.showdowns_won:,}** of {totals.showdowns:,}",
        f"Scoops **{totals.scoops:,}** · quarters **{totals.quarters:,}**",
    ]
    best = ["Best hand shown: none yet"]
    if career.best:
        best = [
            f"Best hand shown (#{career.best_number})",
            f"**{high_name(career.best.value).capitalize()}**",
            text.playing(career.best),
        ]
    elif career.best_number:
        best = [f"Best hand shown (#{career.best_number}): its record is damaged"]
    blocks = [[f"**{text.name(person, 32)}** · all time"], results, style, best]
    embed = discord.Embed(description="\n\n".join(map("\n".join, blocks)), colour=FELT)
    return Payload(embed=embed, picture=profit_picture(net, adjusted))
