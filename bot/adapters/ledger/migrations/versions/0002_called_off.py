"""Days that someone takes back out of an absence."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("absences", sa.Column("called_off", sa.Boolean(), server_default="false", nullable=False))
