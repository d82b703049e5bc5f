"""A server's settings and its named table presets."""

from collections.abc import Callable
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Range
from msgspec.structs import replace

from bot.chat import cases, gates
from bot.chat.commands.channels import Room, TextRoom
from bot.chat.commands.group import host
from bot.chat.commands.options import Seats, preset_key, table_option_help, typed_request
from bot.chat.context import Context, slash, suggests
from bot.chat.messages.payload import FELT, Payload
from bot.times.zones import parse_zone, zones_like
from bot.words import text
from data.people import servers
from data.people.servers import ServerSettings
from data.store.sql import Transaction
from engine.errors import Refusal
from engine.parsing.amounts import parse_chips, zero_if_none
from engine.parsing.options import option
from engine.ring.opening import PRESETS, open_ring, table_options

MOST_CHANNELS = 40
MOST_PRESETS = 15

_CLEARS: dict[str, dict[str, Any]] = {
    "host role": {"host_role": 0},
    "log channel": {"log_channel": 0},
    "allowed channels": {"channels": ()},
}


@suggests
async def _zone_names(ctx: Context, typed: str) -> dict[str, str]:
    return {name: name for name in zones_like(typed)}


@suggests
async def _saved_presets(ctx: Context, typed: str) -> dict[str, str]:
    return {name: name for name in (await ctx.settings()).presets if preset_key(typed) in name}


def _lines(settings: ServerSettings) -> dict[str, str]:
    openers = "everyone"
    if settings.hosts_open:
        openers = f"hosts and <@&{settings.opener_role}>" if settings.opener_role else "hosts"
    return {
        "Host role": f"<@&{settings.host_role}>" if settings.host_role else "none",
        "Log channel": f"<#{settings.log_channel}>" if settings.log_channel else "none",
        "Poker channels": " ".join(f"<#{channel}>" for channel in settings.channels) or "all",
        "Who opens tables": openers,
        "Starting chips": f"{settings.starting_chips:,}",
        "Daily refill": f"up to {settings.refill:,}" if settings.refill else "off",
        "Time zone": text.safe(settings.time_zone),
        "Presets": ", ".join(map(text.safe, settings.presets)) or "none",
    }


def _shown(settings: ServerSettings, content: str = "") -> Payload:
    lines = [f"**{name}:** {value}" for name, value in _lines(settings).items()]
    return Payload(
        content, discord.Embed(title="Settings", description="\n".join(lines), colour=FELT)
    )


async def _change(
    ctx: Context, change: Callable[[ServerSettings], ServerSettings], detail: str = ""
) -> None:
    case = await cases.begin(ctx, "settings")

    async def work(tx: Transaction) -> ServerSettings:
        old = await servers.settings(tx, ctx.guild)
        new = change(old)
        if new == old:
            raise Refusal("The settings are already that way. `/host settings` shows them.")
        before = _lines(old)
        changed = [
            f"{name}: {value}" for name, value in _lines(new).items() if value != before[name]
        ]
        case.detail(detail or "; ".join(changed))
        await servers.save_settings(tx, ctx.guild, new)
        await case.record(tx)
        return new

    await case.finish(_shown(await ctx.store.write(work), "Saved."))


def _require_can_post(named: AppCommandChannel) -> None:
    channel = named.resolve()
    may = channel.permissions_for(channel.guild.me) if channel else discord.Permissions.none()
    if not (may.view_channel and may.send_messages):
        raise Refusal(
            f"I need **View Channel** and **Send Messages** in {named.mention} to log there."
        )


@host.command(description="See this server's settings, or change those that you fill in")
@app_commands.describe(
    host_role="Its holders are hosts (needs Manage Server to change)",
    log_channel="Where each case is posted",
    allow_channel="Add a channel to where poker is played (with none: everywhere)",
    disallow_channel="Take a channel off that list",
    openers="Who may open tables",
    opener_role="Only hosts and this role may open tables",
    starting_chips="What a new wallet holds",
    refill="The floor that /daily refills to (0: no refills)",
    time_zone="For days, weeks, months and start times, like Europe/Berlin",
    remove_preset="A preset saved with /host preset",
    clear="Put a setting back to none",
)
@app_commands.autocomplete(time_zone=_zone_names, remove_preset=_saved_presets)
@slash
async def settings(
    ctx: Context,
    host_role: discord.Role | None = None,
    log_channel: TextRoom | None = None,
    allow_channel: Room | None = None,
    disallow_channel: Room | None = None,
    openers: Literal["everyone", "hosts"] | None = None,
    opener_role: discord.Role | None = None,
    starting_chips: str = "",
    refill: str = "",
    time_zone: Range[str, 1, 60] = "",
    remove_preset: Range[str, 1, 60] = "",
    clear: Literal["host role", "log channel", "allowed channels"] | None = None,
) -> None:
    await gates.require_host(ctx)
    if not list(ctx.interaction.namespace):
        await ctx.say(_shown(await ctx.settings()))
        return
    fields = dict(_CLEARS[clear]) if clear else {}
    if host_role:
        if host_role.is_default():
            raise Refusal("That role would make everybody a host. Choose another.")
        fields["host_role"] = host_role.id
    if "host_role" in fields and not gates.manages_server(ctx):
        raise Refusal("Only somebody with Manage Server can change the host role.")
    if log_channel:
        _require_can_post(log_channel)
        fields["log_channel"] = log_channel.id
    if opener_role and openers == "everyone":
        raise Refusal("Choose either `openers: everyone` or an `opener_role`.")
    if openers or opener_role:
        fields["hosts_open"] = openers != "everyone"
        fields["opener_role"] = opener_role.id if opener_role else 0
    for name, typed in (("starting_chips", starting_chips), ("refill", refill)):
        if typed:
            with option(name):
                fields[name] = parse_chips(zero_if_none(typed), zero=True)
    if time_zone:
        with option("time_zone"):
            fields["time_zone"] = parse_zone(time_zone)

    def change(old: ServerSettings) -> ServerSettings:
        new = replace(old, **fields)
        channels, presets = dict.fromkeys(new.channels), dict(new.presets)
        if allow_channel:
            channels[allow_channel.id] = None
        if disallow_channel:
            if set(channels) <= {disallow_channel.id}:
                raise Refusal(
                    "With no channel listed, poker is allowed everywhere. "
                    "Use `allow_channel` to name where it should be played."
                )
            channels.pop(disallow_channel.id, None)
        if len(channels) > MOST_CHANNELS:
            raise Refusal(
                f"At most {MOST_CHANNELS} channels can be listed. Their threads count as them."
            )
        if remove_preset and presets.pop(preset_key(remove_preset), None) is None:
            raise Refusal(f"This server has no preset called {text.safe(remove_preset, 32)}.")
        return replace(new, channels=tuple(channels), presets=presets)

    await _change(ctx, change)


@host.command(description="Save a table under a name, for /poker open preset")
@app_commands.describe(name="What to call it; the same name replaces it")
@table_option_help
@slash
async def preset(
    ctx: Context,
    name: Range[str, 1, 32],
    game: str | None = None,
    limit: str | None = None,
    stakes: str | None = None,
    seats: Seats | None = None,
    buy_in: str | None = None,
    small_blind: str | None = None,
    ante: str | None = None,
    clock: str | None = None,
    heads_up: str | None = None,
    straddle: bool | None = None,
    run_twice: bool | None = None,
    bomb_pot_every: Range[int, 0, 100] | None = None,
    bomb_pot_boards: Range[int, 1, 2] | None = None,
    rotation: Range[str, 1, 100] | None = None,
) -> None:
    await gates.require_host(ctx)
    key, request = preset_key(name), typed_request(ctx)
    if not key or (key in PRESETS and key != "standard"):
        raise Refusal("Choose another name: that one is empty or built in.")
    open_ring(request, ctx.channel, ctx.user, ctx.now)  # Refuses what could not be opened.

    def change(old: ServerSettings) -> ServerSettings:
        if key not in old.presets and len(old.presets) >= MOST_PRESETS:
            raise Refusal(
                f"A server can keep {MOST_PRESETS} presets. Remove one in `/host settings`."
            )
        return replace(old, presets=old.presets | {key: request})

    await _change(
        ctx, change, f"Preset {text.safe(key)}: {text.table_summary(table_options(request))}"
    )
