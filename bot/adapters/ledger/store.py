"""What the ledger's stores share.

Building a statement costs SQLAlchemy more than running it, so a store builds those that run for every message or
chore once, with named parameters. An INSERT with ON CONFLICT is written as text, or it would never be cached.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Executable,
    Table,
    Text,
    TextClause,
    any_,
    bindparam,
    literal,
    text,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.text import storable

T = TypeVar("T")


# Building an adapter takes far longer than using it.
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def dump(value: object) -> Any:
    """Turns a dataclass into the JSON value that is stored for it."""
    return _adapter(type(value)).dump_python(value, mode="json")


def load(kind: type[T], body: Any) -> T:
    """Turns a stored JSON value back into a dataclass."""
    value: T = _adapter(kind).validate_python(body)
    return value


def storable_json(value: Any) -> Any:
    """Cleans a JSON value's strings of the characters that PostgreSQL cannot store."""
    if isinstance(value, Mapping):
        return {name: storable_json(each) for name, each in value.items()}
    if isinstance(value, list):
        return [storable_json(each) for each in value]
    return storable(value) if isinstance(value, str) else value


def among(column: ColumnElement[Any], values: Any) -> ColumnElement[bool]:
    """Like `in_`, with one parameter however many values there are."""
    return column == any_(literal(list(values), ARRAY(Text)))


def among_parameter(column: ColumnElement[Any], name: str) -> ColumnElement[bool]:
    """Like `among`, for a list that is passed under `name` when the statement is run."""
    return column == any_(bindparam(name, type_=ARRAY(Text)))


def insertion(table: Table, columns: Sequence[str], on_conflict: str) -> TextClause:
    """An INSERT of these columns, from parameters of the same names, that ends in `ON CONFLICT on_conflict`."""
    values = ", ".join(f":{name}" for name in columns)
    sql = f"INSERT INTO {table.name} ({', '.join(columns)}) VALUES ({values}) ON CONFLICT {on_conflict}"
    return text(sql).bindparams(*(bindparam(name, type_=table.c[name].type) for name in columns))


@cache
def _upsertion(table: Table, columns: tuple[str, ...]) -> TextClause:
    keys = ", ".join(column.name for column in table.primary_key)
    changes = ", ".join(f"{name} = excluded.{name}" for name in columns)
    return insertion(table, columns, f"({keys}) DO UPDATE SET {changes}")


class Store:
    """The base of the classes that read and write one part of the ledger, inside a transaction."""

    def __init__(self, connection: AsyncConnection) -> None:
        self._db = connection

    async def _all(self, kind: type[T], query: Executable, **parameters: object) -> list[T]:
        return [load(kind, body) for body in await self._db.scalars(query, parameters)]

    async def _one(self, kind: type[T], query: Executable, **parameters: object) -> T | None:
        body = await self._db.scalar(query, parameters)
        return None if body is None else load(kind, body)

    async def _dicts(self, statement: Executable, **parameters: object) -> list[dict[str, Any]]:
        return [row._asdict() for row in await self._db.execute(statement, parameters)]

    async def _upsert(self, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
        """Inserts the rows, or sets the columns that they name."""
        if rows:
            await self._db.execute(_upsertion(table, tuple(rows[0])), rows)
