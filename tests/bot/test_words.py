"""Every refusal has a sentence, and every sentence is one that a translator can be given."""

import ast
import gettext
import importlib
import inspect
import io
import pkgutil
import re
from pathlib import Path

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

import bot
import data
import engine
from bot.words import refusals
from bot.words.language import Language, language, say, say_n, speaking
from engine.errors import Diagnostic, Refusal

WORDS = Path(inspect.getfile(refusals)).parent.parent
LITERALS = {"say": 1, "say_n": 2, "say_as": 2}


def sources(*packages):
    return [file for p in packages for file in Path(p.__path__[0]).rglob("*.py")]


def calls(files, names):
    for file in files:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in names:
                yield file, node


def kinds(base=Refusal):
    for kind in base.__subclasses__():
        if not issubclass(kind, Diagnostic) and not kind.__module__.startswith("tests"):
            yield kind
            yield from kinds(kind)


def test_each_refusal_has_a_case_in_words():
    for package in (bot, data, engine):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                importlib.import_module(module.name)
    cases = " ".join(file.read_text(encoding="utf-8") for file in sources(refusals))
    leaves = [kind.__name__ for kind in kinds() if not kind.__subclasses__()]
    leaves = [name for name in leaves if not name.startswith("_")]  # Caught where they are raised.
    assert len(leaves) > 100
    assert [name for name in leaves if not re.search(rf"(?<!class )\b{name}\(", cases)] == []


def test_no_refusal_is_made_of_prose():
    assert list(calls(sources(bot, data, engine), {"Refusal", "Stale"})) == []


def test_sentences_are_literals_in_words_alone():
    found = list(calls(sources(bot, data, engine), LITERALS))
    assert len(found) > 500
    for file, call in found:
        literal = all(isinstance(arg, ast.Constant) for arg in call.args[: LITERALS[call.func.id]])
        assert literal and WORDS in file.parents, f"{file}:{call.lineno}"


@pytest.mark.parametrize(("chips", "words"), [(1, "1 żeton"), (3, "3 żetony"), (5, "5 żetonów")])
def test_a_catalogue_gives_its_own_sentences_plurals_and_numbers(chips, words):
    catalogue, compiled = Catalog(locale="pl"), io.BytesIO()
    catalogue.add("Pot {chips}", "Pula {chips}")
    catalogue.add(("{n} chip", "{n} chips"), ("{n} żeton", "{n} żetony", "{n} żetonów"))
    write_mo(compiled, catalogue)
    with speaking(Language("pl", gettext.GNUTranslations(io.BytesIO(compiled.getvalue())))):
        assert say_n("{n} chip", "{n} chips", chips) == words
        assert say("Pot {chips}", chips=12_000) == "Pula 12\u00a0000"


def test_a_language_with_no_catalogue_is_english_and_a_field_stays_text():
    with speaking(language("zh-TW")):
        assert say("{name}: {chips}", name="{chips}", chips=1_500) == "{chips}: 1,500"
