"""The options of the commands that read a user's file."""

from typing import Annotated

import typer

from bot.adapters.files.tracker_columns import FIELDS

Encoding = Annotated[
    str | None, typer.Option(help="The file's encoding, such as cp1250 or gbk, if it is not recognised.")
]
DayFirst = Annotated[
    bool | None, typer.Option("--day-first/--month-first", help="How to read a date such as 03/04/2027.")
]
ColumnHeadings = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FIELD=HEADING", help=f"A CSV heading that is not recognised. Fields: {', '.join(FIELDS)}."
    ),
]
DoneStatuses = Annotated[
    list[str] | None,
    typer.Option(metavar="STATUS", help="A status that means finished, for rows with no resolved date."),
]
