"""What the parts of the ledger share."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import ARRAY, ColumnElement, Executable, Table, Text, any_, literal
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.text import storable

T = TypeVar("T")


# Building an adapter takes far longer than using it.
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def dump(value: object) -> Any:
    return _adapter(type(value)).dump_python(value, mode="json")


def load(kind: type[T], body: Any) -> T:
    value: T = _adapter(kind).validate_python(body)
    return value


def storable_json(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: storable_json(each) for name, each in value.items()}
    if isinstance(value, list):
        return [storable_json(each) for each in value]
    return storable(value) if isinstance(value, str) else value


def among(column: ColumnElement[Any], values: Any) -> ColumnElement[bool]:
    """Like `in_`, with one parameter however many values there are."""
    return column == any_(literal(list(values), ARRAY(Text)))


class Store:
    def __init__(self, connection: AsyncConnection) -> None:
        self._db = connection

    async def _all(self, kind: type[T], query: Executable) -> list[T]:
        return [load(kind, body) for body in await self._db.scalars(query)]

    async def _one(self, kind: type[T], query: Executable) -> T | None:
        body = await self._db.scalar(query)
        return None if body is None else load(kind, body)

    async def _upsert(self, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
        """Inserts the rows, or sets the columns that they name."""
        if rows:
            statement = insert(table)
            changes = {name: statement.excluded[name] for name in rows[0]}
            keys = list(table.primary_key)
            await self._db.execute(statement.on_conflict_do_update(index_elements=keys, set_=changes), rows)
