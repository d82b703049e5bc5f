"""What Discord's app makes of a typed command, a menu pick or a filled modal."""

from tests.standin import limits
from tests.standin.errors import Impossible

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, CHANNEL, ROLE, MENTIONABLE, NUMBER = range(1, 11)
_PLAIN = {STRING: str, INTEGER: int, NUMBER: float, BOOLEAN: {True: True, False: False}.__getitem__}
_ENTITY_SELECTS = (5, 6, 7, 8)
_IN_DMS = 1


def command(channel, line, values, focused=None):
    name, *path = line.removeprefix("/").split()
    node = root = _named(channel.discord.commands, name)
    if channel.guild is None and _IN_DMS not in (root.get("contexts") or [_IN_DMS]):
        raise Impossible(f"/{name} is not offered in DMs")
    data = leaf = {"id": root["id"], "name": name, "type": 1}
    for word in path:
        node = _named(node.get("options", []), word)
        leaf["options"] = [{"name": word, "type": node["type"]}]
        leaf = leaf["options"][0]
    definitions = node.get("options", [])
    for option in definitions:
        if option["type"] in (SUBCOMMAND, GROUP):
            raise Impossible(f"/{line} needs a sub-command")
        if option.get("required") and option["name"] not in values and not focused:
            raise Impossible(f"/{line} needs {option['name']}")
    leaf["options"] = []
    for key, value in values.items():
        option = _named(definitions, key)
        entry = {"name": key, "type": option["type"]}
        if key == focused:
            if not option.get("autocomplete"):
                raise Impossible(f"{key} has no autocomplete")
            entry |= {"value": str(value), "focused": True}
        elif option["type"] in _PLAIN:
            entry["value"] = _plain(option, value)
        else:
            entry["value"] = _resolve(data, value)
        leaf["options"].append(entry)
    return data


def selection(message, picks, menu):
    for select in message.controls(limits.STRING_SELECT, *_ENTITY_SELECTS):
        if select.get("placeholder", "").startswith(menu) or select["custom_id"].startswith(menu):
            data = {"component_type": select["type"], "custom_id": select["custom_id"]}
            data["values"] = _picked(data, select, picks)
            return data
    raise Impossible(f"No menu {menu!r} on {message!r}")


def submission(modal, values):
    data = {"custom_id": modal["custom_id"], "components": []}
    unused = dict(values)
    for holder in modal["components"]:
        if holder["type"] == limits.ROW:
            field = holder["components"][0]
            filled = {"components": [_filled(data, field, field["label"], unused)]}
        elif holder["type"] == limits.LABEL:
            filled = {"component": _filled(data, holder["component"], holder["label"], unused)}
        else:
            filled = {}
        data["components"].append({"type": holder["type"]} | filled)
    if unused:
        raise Impossible(f"No field {list(unused)} in {modal}")
    return data


def _filled(data, field, label, unused):
    value = unused.pop(field["custom_id"], unused.pop(label, None))
    entry = {"type": field["type"], "custom_id": field["custom_id"]}
    if field["type"] == limits.TEXT_INPUT:
        given = entry["value"] = field.get("value") or "" if value is None else str(value)
        if given:
            _within(label, len(given), field.get("min_length"), field.get("max_length"))
    else:
        if value is None:
            value = [pick["value"] for pick in field.get("options", ()) if pick.get("default")]
        picks = value if isinstance(value, list) else [value]
        given = entry["values"] = _picked(data, field, picks) if picks else []
    if not given and field.get("required", True):
        raise Impossible(f"{label} must be filled in")
    return entry


def _picked(data, select, picks):
    _within("picks", len(picks), select.get("min_values", 1), select.get("max_values", 1))
    if select["type"] in _ENTITY_SELECTS:
        return [_resolve(data, pick) for pick in picks]
    return [_choice(select["options"], "label", pick) for pick in picks]


def _named(definitions, name):
    for definition in definitions:
        if definition["name"] == name:
            return definition
    raise Impossible(f"No {name!r} among {[definition['name'] for definition in definitions]}")


def _choice(choices, shown, pick):
    for choice in choices:
        if str(pick) in (choice[shown], str(choice["value"])):
            return choice["value"]
    raise Impossible(f"No {pick!r} among {choices}")


def _plain(option, given):
    name = option["name"]
    if option.get("choices"):
        return _choice(option["choices"], "name", given)
    try:
        value = _PLAIN[option["type"]](given)
    except (ValueError, KeyError):
        raise Impossible(f"{given!r} is of the wrong type for {name}") from None
    if option["type"] == STRING:
        _within(name, len(value), option.get("min_length", 1), option.get("max_length", 6000))
    else:
        _within(name, value, option.get("min_value", -(2**53)), option.get("max_value", 2**53))
    return value


def _within(what, number, least, most):
    if (least is not None and number < least) or (most is not None and number > most):
        raise Impossible(f"{what}: {number} is outside {least} to {most}")


def _resolve(data, thing):
    """Add a member, role or channel to the interaction's resolved objects, and give its id."""
    id, payload = str(thing.id), thing.payload()
    if thing.mention.startswith("<#"):
        found = {"channels": payload | {"permissions": str(thing.bot_permissions)}}
    elif thing.mention.startswith("<@&"):
        found = {"roles": payload}
    else:
        found = {"users": payload.pop("user")}
        if thing.id in thing.guild.members:
            found["members"] = payload
    for kind, entry in found.items():
        data.setdefault("resolved", {}).setdefault(kind, {})[id] = entry
    return id
