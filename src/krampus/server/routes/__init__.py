"""The HTTP and WebSocket API. docs/api.md describes it."""

from krampus.server.routes import coach, events, invitations, play, seats, tables, workshop

ROUTERS = (play.router, events.router, tables.router, seats.router, invitations.router, coach.router, workshop.router)
