"""Checks what the bot sends against Discord's own description of its API.

for sent in discord.requests:  # the stand-in
    check_request(sent.method, sent.path, sent.body)
for sent in env.http_requests:  # simcord
    check_request(sent.method, sent.path, sent.json)
"""

import json
import re
from functools import cache, lru_cache
from urllib.parse import unquote

from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match

from tests.reference import REFERENCE

# discord.py writes these ids as numbers. Discord takes either, but its schema names only strings.
_ID_KEYS = {"id", "recipient_id", "message_id", "channel_id", "guild_id", "users", "roles"}
# Under these keys an id is a true number.
_COMPONENT_KEYS = {"components", "component", "accessory"}


def check_request(method, path, body):
    """Raise AssertionError for an unknown route or a bad body. Needs the reference folder."""
    if not REFERENCE.is_dir():
        return
    path = unquote(path.partition("?")[0]).removeprefix("/api/v10")
    template = next((name for pattern, name in _paths() if pattern.fullmatch(path)), None)
    assert method.lower() in _spec()["paths"].get(template, ()), f"No route {method} {path}"
    if body is not None:
        problem = _problem(method.lower(), template, json.dumps(_as_specified(body)))
        assert problem is None, f"{method} {path} breaks Discord's schema at {problem}"


@lru_cache(maxsize=4096)
def _problem(method, template, text):
    error = best_match(_validator(method, template).iter_errors(json.loads(text)))
    return error and f"{error.json_path}: {error.message[:500]}"


@cache
def _validator(method, template):
    content = _spec()["paths"][template][method].get("requestBody", {}).get("content", {})
    return _Validator(content.get("application/json", {"schema": {"maxProperties": 0}})["schema"])


@cache
def _paths():
    """The most literal first, so that `/users/@me` is not taken for `/users/{user_id}`."""
    names = sorted(_spec()["paths"], key=lambda name: name.count("{"))
    return [(re.compile(re.sub(r"\{\w+}", "[^/]+", name)), name) for name in names]


@cache
def _spec():
    spec = json.loads((REFERENCE / "discord-openapi.json").read_bytes())
    _link(spec, spec["components"]["schemas"])
    return spec


def _link(node, schemas):
    """Replace references with their schemas, which jsonschema would look up each time."""
    for key, child in list(node.items() if isinstance(node, dict) else enumerate(node)):
        if isinstance(child, dict | list):
            _link(child, schemas)
        if isinstance(child, dict) and child.get("$ref", "").startswith("#/components/schemas/"):
            target = schemas[child.pop("$ref").rpartition("/")[2]]
            if child:
                child.setdefault("allOf", []).append(target)
            else:
                node[key] = target


def _as_specified(value, key=None):
    if isinstance(value, dict):
        return {
            name: inner if name == "id" and key in _COMPONENT_KEYS else _as_specified(inner, name)
            for name, inner in value.items()
        }
    if isinstance(value, list | tuple):
        return [_as_specified(item, key) for item in value]
    return str(value) if key in _ID_KEYS and isinstance(value, int) else value


def _narrowed(keyword):
    """A union that tries only the branches of the object's `type`: quicker, and plainer errors."""
    try_all = Draft202012Validator.VALIDATORS[keyword]

    def check(validator, branches, instance, schema):
        if isinstance(instance, dict) and "type" in instance:
            fitting = [branch for branch in branches if _may_be(branch, instance["type"])]
            branches = fitting or branches
        if len(branches) == 1:
            return validator.descend(instance, branches[0])
        return try_all(validator, branches, instance, schema)

    return check


def _may_be(branch, kind):
    return kind in branch.get("properties", {}).get("type", {}).get("enum", [kind])


_Validator = validators.extend(
    Draft202012Validator, {keyword: _narrowed(keyword) for keyword in ("oneOf", "anyOf")}
)
