"""The SDK's options beyond its defaults, by the names that cases give them."""

import logging
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import replace
from typing import Any, Literal

from mcp import Client, Method, types
from mcp.client import (
    CacheConfig,
    ClaimContext,
    ClientExtension,
    ClientMiddleware,
    InMemoryResponseCacheStore,
    MCPMessage,
    NotificationBinding,
    NotificationFilter,
    ResultClaim,
    SendNext,
)
from pydantic import BaseModel

from commands import Connection, Json

OPTIONS = [
    *("cache", "cacheMode", "diagnostics", "extensionResults", "knownServer", "logLevel", "maxEventBytes", "maxRounds"),
    *("notificationFilter", "outgoingMiddleware", "ownExtension", "ownMessages", "ownRoundTrips", "pinnedVersion"),
    *("serverDetails", "urlOnly"),
]

# By the names that cases give them.
cache_stores: dict[str, InMemoryResponseCacheStore] = {}
# Where the SDK's log goes, in the tasks of a client that collects it.
diagnostics: ContextVar[list[str] | None] = ContextVar("diagnostics", default=None)


def collect(record: logging.LogRecord) -> bool:
    if (lines := diagnostics.get()) is not None:
        lines.append(f"{record.levelname} {record.getMessage()}" + (" (with a traceback)" if record.exc_info else ""))
    return True


# The SDK's warnings reach this handler, since the adapter installs none of its own.
if logging.lastResort:
    logging.lastResort.addFilter(collect)


def wire(value: BaseModel) -> Json:
    fields = value.model_dump(mode="json", by_alias=True, exclude_none=True)
    if isinstance(value, types.CallToolResult) and "structured_content" in value.model_fields_set:
        fields.setdefault("structuredContent", None)
    return fields


class TextParams(types.RequestParams):
    text: str


class TextResult(types.Result):
    text: str


class NoteResult(TextResult):
    result_type: Literal["com.example/note"]


class OwnExtension(ClientExtension):
    identifier = "com.example/notes"

    def __init__(self, chosen: Json, connection: Connection) -> None:
        self.chosen, self.connection = chosen, connection

    def settings(self) -> Json:
        return dict(self.chosen["ownExtension"])

    def notifications(self) -> Sequence[NotificationBinding[Any]]:
        async def receive(params: TextParams) -> None:
            self.connection.receive({"method": "com.example/news", "params": wire(params)})

        return [Method("com.example/news", TextParams).client_binding(receive)]

    def claims(self) -> Sequence[ResultClaim[Any]]:
        async def resolve(note: NoteResult, context: ClaimContext) -> types.CallToolResult:
            return types.CallToolResult(content=[types.TextContent(text=note.text)])

        claim = ResultClaim(result_type="com.example/note", model=NoteResult, resolve=resolve)
        return [claim] if "extensionResults" in self.chosen else []


def marking(mark: object) -> ClientMiddleware:
    async def middleware(message: MCPMessage[Any], call_next: SendNext) -> Json:
        return await call_next(message.with_meta({"com.example/mark": mark}))

    return middleware


def filtering(level: str) -> ClientMiddleware:
    def apply(message: MCPMessage[Any]) -> MCPMessage[Any] | None:
        if message.method != "notifications/message":
            return message
        if message.params["level"] == level:
            return None
        return replace(message, params={**message.params, "logger": "filtered"})

    return NotificationFilter(apply)


def cache(settings: Json) -> CacheConfig:
    store = InMemoryResponseCacheStore(max_entries=settings.get("maxEntries", 0))
    if "store" in settings:
        store = cache_stores.setdefault(settings["store"], store)
    partition, default_ttl_ms = settings.get("user", "user"), settings.get("defaultTtlMs", 0)
    return CacheConfig(store, partition, "server", default_ttl_ms, share_public=True)


def client_options(chosen: Json, connection: Connection) -> Json:
    """Return the arguments of `Client` for the options of `connect`."""
    arguments: dict[str, Callable[[Any], Json]] = {
        "cache": lambda settings: {"cache": cache(settings)},
        "knownServer": lambda known: {
            "mode": types.LATEST_PROTOCOL_VERSION,
            "prior_discover": types.DiscoverResult.model_validate(known),
        },
        "logLevel": lambda level: {"log_level": level},
        "maxRounds": lambda rounds: {"input_required_max_rounds": rounds},
        "notificationFilter": lambda level: {"middleware": [filtering(level)]},
        "outgoingMiddleware": lambda mark: {"middleware": [marking(mark)]},
        "ownExtension": lambda _: {"extensions": [OwnExtension(chosen, connection)]},
        "pinnedVersion": lambda version: {"mode": version},
    }
    return {
        key: it for name, value in chosen.items() if name in arguments for key, it in arguments[name](value).items()
    }


def server_details(client: Client) -> Json:
    return {
        "protocolVersion": client.protocol_version,
        "server": client.server_info and wire(client.server_info),
        "capabilities": wire(client.server_capabilities),
        "instructions": client.instructions,
    }


async def send_own(client: Client, given: Json) -> Json:
    params = TextParams.model_validate(given["params"])
    if "request" in given:
        return wire(await client.request(Method(given["request"], TextParams, TextResult), params))
    await client.notify(Method(given["notification"], TextParams), params)
    return {}
