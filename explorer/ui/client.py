"""Whose request is being answered."""

from contextvars import ContextVar

from explorer.scene.protocol.messages import Client

CLIENT: ContextVar[Client] = ContextVar("client", default=Client())  # noqa: B039 (a Client is immutable)
