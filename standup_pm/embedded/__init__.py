"""The PostgreSQL and Hindsight servers that we start when no URL names others."""

from standup_pm.embedded.advice import data_folder_in_use
from standup_pm.embedded.lifecycle import (
    Servers,
    database_only,
    require_data,
    scratch_database,
    servers,
    throwaway_servers,
)
from standup_pm.embedded.programs import postgres_programs

__all__ = [
    "Servers",
    "data_folder_in_use",
    "database_only",
    "postgres_programs",
    "require_data",
    "scratch_database",
    "servers",
    "throwaway_servers",
]
