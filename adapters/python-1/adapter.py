"""An mcp-proctor adapter for the MCP Python SDK, version 1.

It reads one command per line on stdin, calls the SDK, and writes one reply per line on stdout.
"""

import asyncio
import json
import sys
from collections.abc import Coroutine
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from datetime import timedelta
from importlib.metadata import version
from typing import Any

import httpx
from mcp import ClientSession, StdioServerParameters, types
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

Json = dict[str, Any]

HELLO = {
    "name": "mcp (Python)",
    "version": version("mcp"),
    "revisions": ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"],
    "transports": ["stdio", "http", "sse"],
    "features": [
        *("roots", "roots.change", "roots.break", "sampling", "sampling.tools", "elicitation", "elicitation.url"),
        *("timeout", "timeout.connect", "progress"),
    ],
    "parallel": 16,
    "rootsInput": "uri",
    "notifies": "application",
}
TLS = httpx.create_ssl_context()


class Failure(Exception):
    """An error reply: `kind` says whose error it is."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def http_client(
    headers: dict[str, str] | None = None, timeout: httpx.Timeout | None = None, auth: httpx.Auth | None = None
) -> httpx.AsyncClient:
    """Build the SDK's default HTTP client, but on one TLS context, which is slow to set up."""
    return httpx.AsyncClient(headers=headers, timeout=timeout or httpx.Timeout(30, read=300), auth=auth, verify=TLS)


def outcome(call: asyncio.Task[Any]) -> Any:
    """Return the result of a finished SDK call, or raise its error as the client's."""
    try:
        return call.result()
    except (Exception, asyncio.CancelledError) as error:
        raise Failure("client", repr(error)) from error


class Connection:
    """One client, and the application around it."""

    client: ClientSession

    def __init__(self, command: Json) -> None:
        self.setup = command
        self.roots: list[Json] | None = command.get("roots")
        self.roots_broken = False
        self.ready, self.closing = asyncio.Event(), asyncio.Event()
        self.owner = asyncio.create_task(self.own())

    async def own(self) -> None:
        """Hold the client open: the task that enters its context must also leave it."""
        server, sampling, elicitation = self.setup["server"], self.setup.get("sampling"), self.setup.get("elicitation")
        options: Json = {"read_timeout_seconds": time_limit(self.setup)}
        if self.roots is not None:
            options["list_roots_callback"] = self.list_roots
        if sampling:
            options["sampling_callback"] = self.sample
            if sampling.get("tools"):
                options["sampling_capabilities"] = types.SamplingCapability(tools=types.SamplingToolsCapability())
        if elicitation:
            options["elicitation_callback"] = self.elicit

        async with AsyncExitStack() as stack:
            transport: AbstractAsyncContextManager[tuple[Any, ...]]
            if server["transport"] == "stdio":
                transport = stdio_client(StdioServerParameters(command=server["command"], args=server["args"]))
            elif server["transport"] == "sse":
                transport = sse_client(server["url"], httpx_client_factory=http_client)
            else:
                http = await stack.enter_async_context(http_client())
                transport = streamable_http_client(server["url"], http_client=http)
            read, write, *_ = await stack.enter_async_context(transport)
            self.client = await stack.enter_async_context(ClientSession(read, write, **options))
            await self.client.initialize()
            self.ready.set()
            await self.closing.wait()

    async def list_roots(self, context: object) -> types.ListRootsResult:
        if self.roots_broken:
            raise RuntimeError("the roots callback failed")
        return types.ListRootsResult(roots=[types.Root(uri=r["uri"], name=r.get("name")) for r in self.roots or []])

    async def sample(self, context: object, params: types.CreateMessageRequestParams) -> Any:
        sampling = self.setup["sampling"]
        if sampling["answer"] == "reject":
            return types.ErrorData(code=-1, message="User rejected sampling request")
        if sampling["answer"] == "fail":
            raise RuntimeError("the sampling callback failed")
        model = types.CreateMessageResultWithTools if sampling.get("tools") else types.CreateMessageResult
        return model.model_validate(sampling["result"])

    async def elicit(self, context: object, params: types.ElicitRequestParams) -> types.ElicitResult:
        answer = self.setup["elicitation"]
        filled = answer["action"] == "accept" and params.mode != "url"
        return types.ElicitResult(action=answer["action"], content=answer.get("content") if filled else None)

    async def call(self, coroutine: Coroutine[Any, Any, Any]) -> Any:
        """Await an SDK call until it ends, or until the client's context does."""
        call = asyncio.create_task(coroutine)
        await asyncio.wait([call, self.owner], return_when=asyncio.FIRST_COMPLETED)
        if call.done():
            return outcome(call)
        call.cancel()
        outcome(self.owner)
        raise Failure("client", "the call was still open after the client had closed")

    async def request(self, command: Json) -> Json:
        if not self.ready.is_set():
            raise Failure("client", "the client is not connected")
        method, params = command["method"], command.get("params") or {}
        timeout, progress = time_limit(command), ignore_progress if command.get("progress") else None
        call: Coroutine[Any, Any, types.Result]
        if method == "tools/call":
            call = self.client.call_tool(params["name"], params.get("arguments"), timeout, progress)
        elif timeout or progress:
            raise Failure("unsupported", "only call_tool takes a time limit or a progress callback")
        elif method == "tools/list":
            call = self.client.list_tools(params=types.PaginatedRequestParams(**params) if params else None)
        elif method == "prompts/get":
            call = self.client.get_prompt(params["name"], params.get("arguments"))
        elif method == "resources/read":
            call = self.client.read_resource(params["uri"])
        else:
            raise Failure("unsupported", f"no call for {method}")
        result: types.Result = await self.call(call)
        return result.model_dump(mode="json", by_alias=True, exclude_none=True)

    async def set_roots(self, command: Json) -> None:
        self.roots = command["roots"]
        if self.ready.is_set() and self.setup.get("listChanged"):
            await self.call(self.client.send_roots_list_changed())

    async def close(self) -> None:
        was_open = self.ready.is_set() and not self.owner.done()
        self.closing.set()
        if not was_open:
            self.owner.cancel()
        await asyncio.wait([self.owner])
        if was_open:
            outcome(self.owner)


def time_limit(command: Json) -> timedelta | None:
    return timedelta(milliseconds=command["timeoutMs"]) if command.get("timeoutMs") else None


async def ignore_progress(progress: float, total: float | None, message: str | None) -> None:
    """Passing a callback is what makes the SDK ask for progress."""


connections: dict[str, Connection] = {}


async def run(command: Json) -> Json:
    match command["op"]:
        case "hello":
            return HELLO
        case "connect":
            connection = connections[command["client"]] = Connection(command)
            await connection.call(connection.ready.wait())
        case "request":
            return await connections[command["client"]].request(command)
        case "set_roots":
            await connections[command["client"]].set_roots(command)
        case "break_roots":
            connections[command["client"]].roots_broken = True
        case "close":
            await connections[command["client"]].close()
        case op:
            raise Failure("unsupported", f"unknown op {op}")
    return {}


async def answer(command: Json) -> None:
    try:
        reply: Json = {"ok": await run(command)}
    except Failure as error:
        reply = {"error": {"kind": error.kind, "message": str(error)}}
    except Exception as error:
        reply = {"error": {"kind": "adapter", "message": repr(error)}}
    if command["op"] == "close":
        connections.pop(command["client"], None)
    print(json.dumps({"id": command["id"], **reply}), flush=True)


async def main() -> None:
    async with asyncio.TaskGroup() as tasks:
        while line := await asyncio.to_thread(sys.stdin.buffer.readline):
            tasks.create_task(answer(json.loads(line)))
        for connection in connections.values():
            connection.owner.cancel()


if __name__ == "__main__":
    asyncio.run(main())
