"""The command loop of an mcp-proctor adapter. It knows nothing of any MCP library.

It reads one command per line on stdin, hands it to a connection, and writes one reply per line on stdout.
"""

import asyncio
import base64
import json
import sys
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

Json = dict[str, Any]

MODERN = "2026-07-28"
CANCELLED = "notifications/cancelled"
GRANT_EXTENSIONS = {
    "client_credentials": "io.modelcontextprotocol/oauth-client-credentials",
    "enterprise": "io.modelcontextprotocol/enterprise-managed-authorization",
}


class Failure(Exception):
    """An error reply: `kind` says whose error it is."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def unsupported(reason: str) -> Failure:
    return Failure("unsupported", reason)


def details(exception: BaseException) -> Json:
    """Return what an application can read from an exception beside its text."""
    members = {
        name: value for name, value in vars(exception).items() if isinstance(value, str | int) and name[0] != "_"
    }
    if isinstance(exception, BaseExceptionGroup):
        return {"exceptions": [details(one) for one in exception.exceptions]}
    return {**members, "cause": repr(exception.__cause__)} if exception.__cause__ else members


def parts(exception: BaseException | None) -> Json:
    """Return its details, and the code and data of the JSON-RPC error that a library's exception holds as `error`."""
    error = getattr(exception, "error", None)
    code, data = getattr(error, "code", None), getattr(error, "data", None)
    return {"code": code, "data": data, "details": exception and details(exception)}


def seconds(command: Json) -> float | None:
    return command["timeoutMs"] / 1000 if command.get("timeoutMs") else None


def outcome(call: asyncio.Task[Any]) -> Any:
    """Return the result of a finished library call, or raise its error as the client's."""
    try:
        return call.result()
    except Failure:
        raise
    except (Exception, asyncio.CancelledError) as error:
        raise Failure("client", repr(error)) from error


def as_content(data: bytes) -> Json:
    try:
        return {"text": data.decode()}
    except UnicodeDecodeError:
        return {"blob": base64.b64encode(data).decode()}


async def browse(auth: Json, url: str) -> str:
    """Send the user to an authorization URL, and return the callback URL."""

    def post() -> str:
        request = Request(auth["browser"], url.encode(), {"Content-Type": "text/plain"})
        with build_opener(ProxyHandler({})).open(request) as response:
            if response.status != 200:
                raise RuntimeError("the user did not finish the authorization")
            return str(response.read().decode())

    return await asyncio.to_thread(post)


class Connection(ABC):
    """The application around one client. An adapter adds the calls on its library."""

    def __init__(self, setup: Json) -> None:
        self.setup = setup
        self.roots: list[Json] | None = setup.get("roots")
        self.roots_broken = False
        self.calls: dict[int, asyncio.Task[Any]] = {}
        # By method, each with the id of the `listen` command that it came through, if any.
        self.received: defaultdict[str, list[tuple[int | None, Json]]] = defaultdict(list)
        self.arrival = asyncio.Event()
        self.callbacks: defaultdict[str, asyncio.Queue[Json]] = defaultdict(asyncio.Queue)
        self.released = asyncio.Event()
        self.released.set()
        self.ready = asyncio.Event()
        self.closing = asyncio.Event()
        self.owner = asyncio.create_task(self.own())

    @abstractmethod
    async def open(self, stack: AsyncExitStack) -> None:
        """Create and connect the client. Leaving `stack` closes it."""

    @abstractmethod
    async def request(self, command: Json) -> Any:
        """Make the request, and return its result in wire spelling."""

    @abstractmethod
    async def notify_roots_changed(self) -> None: ...

    async def listen(self, command: Json, opened: Callable[[Json], None]) -> None:
        """Hold a subscription open until cancelled. `opened` takes the filter that was granted."""
        raise unsupported("it has no subscriptions")

    async def read_skill(self, uri: str, path: str | None) -> bytes:
        """Load a skill and return its SKILL.md, or with `path` return a file of one that has been loaded."""
        raise unsupported("it reads no skills")

    async def use(self, option: str, value: Any) -> Any:
        """Make the call that belongs to one of the adapter's options."""
        raise unsupported("it has no options")

    async def own(self) -> None:
        """Hold the client open: the task that enters its context must also leave it."""
        async with AsyncExitStack() as stack:
            await self.open(stack)
            self.ready.set()
            await self.closing.wait()

    def grant_extension(self) -> str | None:
        """Return the extension that the application declares for the grant that it chose."""
        return GRANT_EXTENSIONS.get(self.setup.get("auth", {}).get("grant"))

    def has_extension(self, name: str) -> bool:
        return name in self.setup.get("extensions", [])

    def stdio_options(self) -> Json:
        server, environment = self.setup["server"], self.setup.get("environment", {})
        return {
            "command": server["command"],
            "args": server["args"],
            "env": environment.get("variables"),
            "cwd": environment.get("directory"),
        }

    async def callback(self, method: str, params: Json) -> None:
        """Begin a callback for a request of the server's, and return when it may answer."""
        self.callbacks[method].put_nowait({"method": method, "params": params})
        try:
            await self.released.wait()
        except asyncio.CancelledError:
            self.callbacks[CANCELLED].put_nowait({"method": CANCELLED})
            raise

    def current_roots(self) -> list[Json]:
        if self.roots_broken:
            raise RuntimeError("the roots callback failed")
        return self.roots or []

    def elicitation_answer(self, mode: str) -> Json:
        answer = self.setup["elicitation"]
        filled = answer["action"] == "accept" and mode != "url"
        return {"action": answer["action"], "content": answer.get("content") if filled else None}

    def receive(self, notification: Json, subscription: int | None = None) -> None:
        self.received[notification["method"]].append((subscription, notification))
        self.arrival.set()

    async def receive_progress(self, progress: float, total: float | None, message: str | None) -> None:
        params = {"progress": progress, "total": total, "message": message}
        given = {name: value for name, value in params.items() if value is not None}
        self.receive({"method": "notifications/progress", "params": given})

    async def next_notification(self, command: Json) -> Json:
        queue = self.received[command["method"]]
        while True:
            for index, (subscription, notification) in enumerate(queue):
                if command.get("subscription") in (None, subscription):
                    del queue[index]
                    return notification
            self.arrival.clear()
            await self.arrival.wait()

    async def call(self, command: Json, coroutine: Coroutine[Any, Any, Any]) -> Any:
        """Await a library call until it ends, or until the client's context does."""
        call = self.calls[command["id"]] = asyncio.create_task(coroutine)
        return await self.wait(call)

    async def wait(self, call: asyncio.Task[Any], *others: asyncio.Future[Any]) -> Any:
        await asyncio.wait([call, self.owner, *others], return_when=asyncio.FIRST_COMPLETED)
        for other in others:
            if other.done():
                return other.result()
        if call.done():
            return outcome(call)
        call.cancel()
        outcome(self.owner)
        raise Failure("client", "the call was still open after the client had closed")

    async def subscribe(self, command: Json) -> Json:
        granted: asyncio.Future[Json] = asyncio.Future()
        call = self.calls[command["id"]] = asyncio.create_task(self.listen(command, granted.set_result))
        return {"notifications": await self.wait(call, granted)}

    async def set_roots(self, command: Json) -> None:
        self.roots = command["roots"]
        if self.ready.is_set() and self.setup.get("listChanged") and self.setup["revision"] != MODERN:
            await self.call(command, self.notify_roots_changed())

    async def close(self) -> None:
        was_open = self.ready.is_set() and not self.owner.done()
        self.closing.set()
        if not was_open:
            self.owner.cancel()
        await asyncio.wait([self.owner])
        if was_open:
            outcome(self.owner)


async def run(connection: Connection, command: Json) -> Any:
    match command["op"]:
        case "connect":
            await connection.call(command, connection.ready.wait())
        case "request" | "listen" | "read_skill" if not connection.ready.is_set():
            raise Failure("client", "the client is not connected")
        case "request":
            return await connection.call(command, connection.request(command))
        case "listen":
            return await connection.subscribe(command)
        case "read_skill":
            reading = connection.read_skill(command["uri"], command.get("path"))
            return as_content(await connection.call(command, reading))
        case "use":
            return await connection.call(command, connection.use(command["option"], command.get("with")))
        case "notification":
            return await connection.call(command, connection.next_notification(command))
        case "callback":
            return await connection.call(command, connection.callbacks[command["method"]].get())
        case "hold_callbacks":
            connection.released.clear()
        case "release_callbacks":
            connection.released.set()
        case "set_roots":
            await connection.set_roots(command)
        case "break_roots":
            connection.roots_broken = True
        case "cancel":
            if call := connection.calls.get(command["request"]):
                call.cancel()
        case "close":
            await connection.close()
        case op:
            raise unsupported(f"unknown op {op}")
    return {}


async def answer(command: Json, result: Awaitable[Any]) -> None:
    try:
        reply: Json = {"ok": await result}
    except Failure as error:
        reply = {"error": {"kind": error.kind, "message": str(error), **parts(error.__cause__)}}
    except Exception as error:
        reply = {"error": {"kind": "adapter", "message": repr(error)}}
    print(json.dumps({"id": command["id"], **reply}), flush=True)


async def serve(hello: Json, connect: Callable[[Json], Connection]) -> None:
    """Answer commands until stdin closes."""
    connections: dict[str, Connection] = {}

    async def dispatch(command: Json) -> Any:
        if command["op"] == "hello":
            return hello
        if command["op"] == "connect":
            connections[command["client"]] = connect(command)
        try:
            return await run(connections[command["client"]], command)
        finally:
            if command["op"] == "close":
                connections.pop(command["client"], None)

    async with asyncio.TaskGroup() as tasks:
        while line := await asyncio.to_thread(sys.stdin.buffer.readline):
            command = json.loads(line)
            tasks.create_task(answer(command, dispatch(command)))
        for connection in connections.values():
            connection.owner.cancel()
