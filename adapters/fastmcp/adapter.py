"""An mcp-proctor adapter for FastMCP's client.

It reads one command per line on stdin, calls the library, and writes one reply per line on stdout.
"""

import asyncio
import json
import sys
from collections.abc import Coroutine
from importlib.metadata import version
from typing import Any

import httpx2
from fastmcp.client.elicitation import ElicitResult
from fastmcp.client.transports import ClientTransport, SSETransport, StdioTransport, StreamableHttpTransport
from mcp import MCPError, types
from pydantic_core import to_jsonable_python

from fastmcp import Client

Json = dict[str, Any]

MODERN = "2026-07-28"
HELLO = {
    "name": "fastmcp",
    "version": version("fastmcp"),
    "revisions": ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", MODERN],
    "transports": ["stdio", "http", "sse"],
    "features": [
        *("roots", "roots.change", "roots.break", "sampling", "sampling.tools", "elicitation", "elicitation.url"),
        *("cancel", "timeout", "timeout.connect", "progress", "versions.auto"),
    ],
    "parallel": 16,
    "rootsInput": "uri",
    "notifies": "application",
}
TLS = httpx2.create_ssl_context()  # Slow to set up, so all clients share it.


class Failure(Exception):
    """An error reply: `kind` says whose error it is."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def outcome(call: asyncio.Task[Any]) -> Any:
    """Return the result of a finished library call, or raise its error as the client's."""
    try:
        return call.result()
    except (Exception, asyncio.CancelledError) as error:
        raise Failure("client", repr(error)) from error


class Connection:
    """One client, and the application around it."""

    client: Client[ClientTransport]

    def __init__(self, command: Json) -> None:
        self.setup = command
        self.roots: list[Json] | None = command.get("roots")
        self.roots_broken = False
        self.calls: dict[int, asyncio.Task[Any]] = {}
        self.ready, self.closing = asyncio.Event(), asyncio.Event()
        self.owner = asyncio.create_task(self.own())

    async def own(self) -> None:
        """Hold the client open: the task that enters its context must also leave it."""
        server, sampling, elicitation = self.setup["server"], self.setup.get("sampling"), self.setup.get("elicitation")
        options: Json = {"init_timeout": seconds(self.setup)}
        if self.roots is not None:
            options["roots"] = self.list_roots
        if sampling:
            options["sampling_handler"] = self.sample
            if sampling.get("tools"):
                options["sampling_capabilities"] = types.SamplingCapability(tools=types.SamplingToolsCapability())
        if elicitation:
            options["elicitation_handler"] = self.elicit

        transport: ClientTransport
        if server["transport"] == "stdio":
            # By default the server would outlive the client's context, to serve the next one.
            transport = StdioTransport(server["command"], server["args"], keep_alive=False)
        elif server["transport"] == "sse":
            transport = SSETransport(server["url"], verify=TLS)
        else:
            transport = StreamableHttpTransport(server["url"], verify=TLS)
        self.client = Client(transport, **options)
        async with self.client:
            self.ready.set()
            await self.closing.wait()

    def list_roots(self, context: object) -> list[types.Root]:
        if self.roots_broken:
            raise RuntimeError("the roots callback failed")
        return [types.Root(uri=root["uri"], name=root.get("name")) for root in self.roots or []]

    def sample(self, messages: object, params: object, context: object) -> types.Result:
        sampling = self.setup["sampling"]
        if sampling["answer"] == "reject":
            raise MCPError(code=-1, message="User rejected sampling request")
        if sampling["answer"] == "fail":
            raise RuntimeError("the sampling callback failed")
        model = types.CreateMessageResultWithTools if sampling.get("tools") else types.CreateMessageResult
        return model.model_validate(sampling["result"])

    async def elicit(
        self, message: str, response_type: object, params: types.ElicitRequestParams, context: object
    ) -> ElicitResult[Json]:
        answer = self.setup["elicitation"]
        filled = answer["action"] == "accept" and params.mode != "url"
        return ElicitResult(action=answer["action"], content=answer.get("content") if filled else None)

    async def call(self, command: Json, coroutine: Coroutine[Any, Any, Any]) -> Any:
        """Await a library call until it ends, or until the client's context does."""
        call = self.calls[command["id"]] = asyncio.create_task(coroutine)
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
        timeout, progress = seconds(command), ignore_progress if command.get("progress") else None
        if method == "tools/call":
            call = self.client.call_tool(
                params["name"],
                params.get("arguments"),
                timeout=timeout,
                progress_handler=progress,
                raise_on_error=False,
            )
            result = await self.call(command, call)
            fields = {
                "content": result.content,
                "structuredContent": result.structured_content,
                "isError": result.is_error,
                "_meta": result.meta,
            }
            return {name: wire(value) for name, value in fields.items() if value is not None}
        if timeout or progress:
            raise Failure("unsupported", "only call_tool takes a time limit or a progress callback")
        if method == "tools/list":
            return {"tools": wire(await self.call(command, self.client.list_tools()))}
        if method == "prompts/get":
            return dict(wire(await self.call(command, self.client.get_prompt(params["name"], params.get("arguments")))))
        if method == "resources/read":
            return {"contents": wire(await self.call(command, self.client.read_resource(params["uri"])))}
        raise Failure("unsupported", f"no call for {method}")

    async def set_roots(self, command: Json) -> None:
        self.roots = command["roots"]
        if self.ready.is_set() and self.setup.get("listChanged") and self.setup["revision"] != MODERN:
            await self.call(command, self.client.send_roots_list_changed())

    async def close(self) -> None:
        was_open = self.ready.is_set() and not self.owner.done()
        self.closing.set()
        if not was_open:
            self.owner.cancel()
        await asyncio.wait([self.owner])
        if was_open:
            outcome(self.owner)


def wire(value: object) -> Any:
    return to_jsonable_python(value, by_alias=True, exclude_none=True)


def seconds(command: Json) -> float | None:
    return command["timeoutMs"] / 1000 if command.get("timeoutMs") else None


async def ignore_progress(progress: float, total: float | None, message: str | None) -> None:
    """Receive progress, as an application would."""


connections: dict[str, Connection] = {}


async def run(command: Json) -> Json:
    match command["op"]:
        case "hello":
            return HELLO
        case "connect":
            connection = connections[command["client"]] = Connection(command)
            await connection.call(command, connection.ready.wait())
        case "request":
            return await connections[command["client"]].request(command)
        case "set_roots":
            await connections[command["client"]].set_roots(command)
        case "break_roots":
            connections[command["client"]].roots_broken = True
        case "cancel":
            if call := connections[command["client"]].calls.get(command["request"]):
                call.cancel()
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
