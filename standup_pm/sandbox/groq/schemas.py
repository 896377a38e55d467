"""The part of JSON Schema that Groq documents for structured output."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_TYPES: dict[str, tuple[type, ...]] = {
    "array": (list,),
    "boolean": (bool,),
    "integer": (int,),
    "null": (type(None),),
    "number": (int, float),
    "object": (dict,),
    "string": (str,),
}
_UNDOCUMENTED = {"minLength", "maxLength", "minItems", "maxItems", "uniqueItems", "format", "allOf", "oneOf"}


def strictness_problems(schema: Json, path: str = "") -> Iterator[str]:
    """Yields each reason for which Groq's strict mode would refuse the schema."""
    properties = schema.get("properties", {})
    if "object" in _types(schema):
        if schema.get("additionalProperties") is not False:
            yield f"{path}/: additionalProperties must be false on every object"
        if missing := properties.keys() - set(schema.get("required", ())):
            yield f"{path}/required: must list every property, and lacks {', '.join(sorted(missing))}"
    if undocumented := schema.keys() & _UNDOCUMENTED:
        yield f"{path}/: {', '.join(sorted(undocumented))} is not documented to work"
    if schema.get("enum") == []:
        yield f"{path}/enum: must not be empty"
    inner = {**properties, **schema.get("$defs", {}), **dict(enumerate(schema.get("anyOf", ())))}
    for name, part in [*inner.items(), *([("items", schema["items"])] if "items" in schema else [])]:
        yield from strictness_problems(part, f"{path}/{name}")


def fits(value: Any, schema: Json, root: Json | None = None) -> bool:
    """Whether a value is valid under the schema."""
    root = root or schema
    schema = _resolved(schema, root)
    if "anyOf" in schema:
        return any(fits(value, option, root) for option in schema["anyOf"])
    if _types(schema) and not any(type(value) in _TYPES[name] for name in _types(schema)):
        return False
    if isinstance(value, list):
        return all(fits(item, schema.get("items", {}), root) for item in value)
    if isinstance(value, dict):
        properties = schema.get("properties", {})
        if schema.get("additionalProperties") is False and value.keys() - properties.keys():
            return False
        complete = value.keys() >= set(schema.get("required", ()))
        return complete and all(fits(item, properties.get(key, {}), root) for key, item in value.items())
    return value in schema.get("enum", [schema.get("const", value)])


def emptiest(schema: Json, root: Json | None = None) -> Any:
    """The value that fits the schema and says the least: null, or else empty lists and strings."""
    root = root or schema
    schema = _resolved(schema, root)
    if fits(None, schema, root):
        return None
    if "anyOf" in schema:
        return emptiest(schema["anyOf"][0], root)
    if "enum" in schema or "const" in schema:
        return schema["enum"][0] if "enum" in schema else schema["const"]
    if "object" in _types(schema):
        return {name: emptiest(part, root) for name, part in schema.get("properties", {}).items()}
    return _TYPES[_types(schema)[0]][0]()


def _types(schema: Json) -> list[str]:
    named = schema.get("type", [])
    return [named] if isinstance(named, str) else list(named)


def _resolved(schema: Json, root: Json) -> Json:
    if "$ref" not in schema:
        return schema
    for step in schema["$ref"].split("/")[1:]:
        root = root[step]
    return root
