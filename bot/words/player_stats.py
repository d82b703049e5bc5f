"""A player's statistics. Each function gives the lines of one block."""

from babel.numbers import format_percent

from bot.house.statistics import Statistics
from bot.words import standings, text
from bot.words.cards import high_title
from bot.words.hand import playing
from bot.words.language import say, say_n, spoken
from data.results.leaderboards import Metric
from data.results.player_stats import PlayerStats
from data.results.tournament_stats import TournamentStats
from engine.history.stats import Totals


def heading(player: Statistics) -> list[str]:
    name, scope = text.name(player.person, 32), player.scope
    if not (scope.period or scope.variant):
        return [say("**{player}** · all time", player=name)]
    return [f"**{name}** · {standings.scope(scope.period, scope.variant, scope.season)}"]


def results(stats: PlayerStats, adjusted: int | None) -> list[str]:
    """`adjusted` is the net with the luck of all-ins taken out, if they have had any."""
    net = stats.totals.net
    lines = [
        say("Hands **{hands}**", hands=stats.totals.hands),
        say_n("Net **{net}** chip", "Net **{net}** chips", abs(net), net=text.signed(net)),
    ]
    if adjusted is not None:
        lines.append(say("All-in adjusted **{chips}**", chips=text.signed(adjusted)))
    return [
        *lines,
        say("bb/100 **{rate}**", rate=standings.score(Metric.RATE, stats.rate)),
        say("Biggest pot **{chips}**", chips=stats.totals.pot),
    ]


def style(totals: Totals) -> list[str]:
    return [
        say("VPIP {percent}", percent=_percent(totals.entered, totals.chances)),
        say("Pre-flop raise {percent}", percent=_percent(totals.raised, totals.chances)),
        say("Showdowns won **{won}** of {all}", won=totals.showdowns_won, all=totals.showdowns),
        say(
            "Scoops **{scoops}** · quarters **{quarters}**",
            scoops=totals.scoops,
            quarters=totals.quarters,
        ),
    ]


def _percent(part: int, whole: int) -> str:
    if not whole:
        return "–"
    return f"**{format_percent(part / whole, locale=spoken().locale)}**"


def best_hand(player: Statistics, number: int) -> list[str]:
    if not number:
        return [say("Best hand shown: none yet")]
    hand = str(number)
    if player.withheld:
        return [say("Best hand shown (#{hand}): only for those who can see its channel", hand=hand)]
    if player.best is None:
        return [say("Best hand shown (#{hand}): its record is damaged", hand=hand)]
    return [
        say("Best hand shown (#{hand})", hand=hand),
        f"**{high_title(player.best.value)}**",
        playing(player.best),
    ]


def tournaments(stats: TournamentStats) -> list[str]:
    return [
        say("Tournaments **{played}** · won **{wins}**", played=stats.played, wins=stats.wins),
        say("In the money **{times}**", times=stats.in_the_money),
        say(
            "Best finish **{place}** of {field}",
            place=text.ordinal(stats.best_place),
            field=stats.best_field,
        ),
        say("Prizes less buy-ins **{chips}**", chips=text.signed(stats.net)),
        say("Points earned **{points}**", points=stats.points),
    ]
