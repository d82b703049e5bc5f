"""Discord's size limits. Breaking one is answered with 400 and code 50035."""

import re

from tests.standin.errors import ApiError

FILE_BYTES = 10 * 1024 * 1024
ROW, BUTTON, STRING_SELECT, TEXT_INPUT, LABEL = 1, 2, 3, 4, 18
COMPONENTS_V2 = 1 << 15
_COMMAND_NAME = re.compile(r"[-_\w]{1,32}")


def require(condition, why):
    if not condition:
        raise ApiError(50035, why)


def sized(what, value, most, least=0):
    size = len(value or ())
    require(least <= size <= most, f"{what} must be {least} to {most} in length, not {size}")
    return size


def walk(components):
    """Every component, at any depth."""
    for component in components:
        yield component
        inner = [component[key] for key in ("component", "accessory") if key in component]
        if inner := component.get("components", []) + inner:
            yield from walk(inner)


def embed_texts(embed):
    """Each text of an embed in reading order, with its name and its limit."""
    yield "author", embed.get("author", {}).get("name"), 256
    yield "title", embed.get("title"), 256
    yield "description", embed.get("description"), 4096
    for field in embed.get("fields", ()):
        yield "field name", field["name"], 256
        yield "field value", field["value"], 1024
    yield "footer", embed.get("footer", {}).get("text"), 2048


def check_message(content, embeds, components, attachments, flags):
    if not (content.strip() or embeds or components or attachments):
        raise ApiError(50006)
    sized("content", content, 2000)
    sized("embeds", embeds, 10)
    total = 0
    for embed in embeds:
        sized("fields", embed.get("fields"), 25)
        total += sum(sized(*text) for text in embed_texts(embed))
    require(total <= 6000, f"embeds must hold at most 6000 characters, not {total}")
    if flags & COMPONENTS_V2:
        require(not content and not embeds, "Components V2 allows no content or embeds")
        sized("components", list(walk(components)), 40)
    else:
        sized("rows", components, 5)
    _check_components(components)
    sized("attachments", attachments, 10)
    for attachment in attachments:
        sized("alt text", attachment.description, 1024)
        if attachment.size > FILE_BYTES:
            raise ApiError(40005)


def check_modal(modal):
    sized("title", modal.get("title"), 45, 1)
    sized("custom_id", modal.get("custom_id"), 100, 1)
    sized("fields", modal.get("components"), 5, 1)
    _check_components(modal["components"])


def check_choices(choices):
    sized("choices", choices, 25)
    for choice in choices:
        sized("choice name", choice["name"], 100, 1)
        sized("choice value", str(choice["value"]), 100)


def check_commands(commands):
    sized("commands", commands, 100)
    for command in commands:
        if command.get("type", 1) == 1:
            size = _check_command(command)
            require(size <= 8000, f"/{command['name']} holds more than 8000 characters")


def _check_command(node):
    name, options, choices = node["name"], node.get("options", []), node.get("choices", [])
    require(_COMMAND_NAME.fullmatch(name) and name == name.lower(), f"bad name {name!r}")
    sized(f"options of {name}", options, 25)
    required = [bool(option.get("required")) for option in options]
    require(required == sorted(required, reverse=True), f"{name}: required options come first")
    check_choices(choices)
    return (
        len(name)
        + sized(f"description of {name}", node.get("description"), 100, 1)
        + sum(len(choice["name"]) + len(str(choice["value"])) for choice in choices)
        + sum(map(_check_command, options))
    )


def _check_components(components):
    custom_ids = []
    for component in walk(components):
        kind = component["type"]
        if "custom_id" in component:
            sized("custom_id", component["custom_id"], 100, 1)
            custom_ids.append(component["custom_id"])
        if kind == ROW:
            row = component["components"]
            sized("row", row, 5 if all(item["type"] == BUTTON for item in row) else 1, 1)
        elif kind == BUTTON:
            sized("label", component.get("label"), 80, 0 if component.get("emoji") else 1)
        elif kind == STRING_SELECT:
            _check_select(component)
        elif kind in (TEXT_INPUT, LABEL):
            sized("label", component.get("label"), 45)
            sized("description", component.get("description"), 100)
            sized("placeholder", component.get("placeholder"), 100)
            sized("value", component.get("value"), 4000)
    require(len(set(custom_ids)) == len(custom_ids), "custom_id must be unique")


def _check_select(select):
    options = select.get("options")
    sized("options", options, 25, 1)
    sized("placeholder", select.get("placeholder"), 150)
    for option in options:
        sized("option label", option["label"], 100, 1)
        sized("option value", option["value"], 100, 1)
        sized("option description", option.get("description"), 100)
    require(len({option["value"] for option in options}) == len(options), "values must be unique")
