"""A struct that the collector cannot see must hold nothing that could lead back to it."""

from msgspec import Struct, inspect

import bot.chat.client  # noqa: F401 (It brings in the structs of the running bot.)

PLAIN = (
    *(inspect.IntType, inspect.FloatType, inspect.BoolType, inspect.NoneType),
    *(inspect.StrType, inspect.BytesType, inspect.EnumType, inspect.LiteralType),
)


def kinds(base):
    for kind in base.__subclasses__():
        yield kind
        yield from kinds(kind)


def is_plain(info):
    match info:
        case inspect.StructType():
            return all(is_plain(field.type) for field in info.fields)
        case inspect.UnionType():
            return all(map(is_plain, info.types))
        case inspect.TupleType():
            return all(map(is_plain, info.item_types))
        case inspect.CollectionType():
            return is_plain(info.item_type)
        case inspect.DictType():
            return is_plain(info.key_type) and is_plain(info.value_type)
    return isinstance(info, PLAIN)


def test_only_plain_data_is_kept_from_the_collector():
    ours = [k for k in kinds(Struct) if k.__module__.split(".")[0] in ("bot", "engine", "data")]
    unseen = [kind for kind in ours if not kind.__struct_config__.gc]
    assert unseen
    assert [kind for kind in unseen if not is_plain(inspect.type_info(kind))] == []
