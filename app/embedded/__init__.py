"""The PostgreSQL and Hindsight servers that we start when no URL names others."""

from app.embedded.lifecycle import Servers, scratch_database, servers, throwaway_servers
from app.embedded.programs import postgres_programs

__all__ = ["Servers", "postgres_programs", "scratch_database", "servers", "throwaway_servers"]
