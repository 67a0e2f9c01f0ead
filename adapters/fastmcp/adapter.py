"""An mcp-proctor adapter for FastMCP's client."""

import asyncio
import webbrowser
from collections.abc import Callable
from contextlib import AsyncExitStack
from importlib.metadata import version
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import httpx2
from fastmcp.client.auth import ClientCredentialsOAuthProvider, OAuth, PrivateKeyJWTOAuthProvider, SignedJWTParameters
from fastmcp.client.elicitation import ElicitResult
from fastmcp.client.transports import ClientTransport, SSETransport, StdioTransport, StreamableHttpTransport
from fastmcp.skills import Skill, SkillsClientExtension
from mcp import MCPError, types
from mcp.client import advertise
from mcp.shared.auth import AuthorizationCodeResult
from mcp.shared.subscriptions import event_to_notification
from pydantic_core import to_jsonable_python

from commands import MODERN, Connection, Json, browse, seconds, serve, unsupported
from fastmcp import Client

HELLO = {
    "name": "fastmcp",
    "version": version("fastmcp"),
    "revisions": ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", MODERN],
    "transports": ["stdio", "http", "sse"],
    "features": [
        *("roots", "roots.change", "roots.break", "sampling", "sampling.tools", "elicitation", "elicitation.url"),
        *("cancel", "timeout", "timeout.connect", "progress", "versions.auto"),
        *("headers", "notifications", "subscriptions", "subscriptions.routing"),
        *("errors", "callbacks", "environment", "skills", "skills.read"),
        *("auth", "auth.state", "auth.client", "auth.metadataUrl", "auth.clientCredentials", "auth.privateKey"),
    ],
    "parallel": 16,
    "rootsInput": "uri",
    "notifies": "application",
}
TLS = httpx2.create_ssl_context()  # Slow to set up, so all clients share it.


class NoBrowser(webbrowser.BaseBrowser):
    """Keeps the library from opening a real browser."""

    def open(self, url: str, new: int = 0, autoraise: bool = True) -> bool:
        return True


class ProctoredOAuth(OAuth):
    """The library's OAuth, with the harness in place of the browser and of the listener for its callback."""

    def __init__(self, auth: Json) -> None:
        self.auth = auth
        self.callbacks: asyncio.Queue[str] = asyncio.Queue()
        client = auth.get("client", {})
        super().__init__(
            callback_port=8976,
            client_metadata_url=auth.get("metadataUrl"),
            client_id=client.get("id"),
            client_secret=client.get("secret"),
            issuer=client.get("issuer"),
        )

    async def redirect_handler(self, authorization_url: str) -> None:
        await super().redirect_handler(authorization_url)  # It fetches the URL itself, to check the client id.
        self.callbacks.put_nowait(await browse(self.auth, authorization_url))

    async def callback_handler(self) -> AuthorizationCodeResult:
        query = dict(parse_qsl(urlsplit(await self.callbacks.get()).query))
        if "code" not in query:
            raise RuntimeError("the callback has no code")
        return AuthorizationCodeResult(code=query["code"], state=query.get("state"), iss=query.get("iss"))


def authorization(auth: Json) -> httpx2.Auth:
    if "grant" not in auth:
        return ProctoredOAuth(auth)
    client = auth["client"]
    if "privateKey" not in client:
        return ClientCredentialsOAuthProvider(
            client_id=client["id"], client_secret=client["secret"], issuer=client["issuer"]
        )
    signer = SignedJWTParameters(
        issuer=client["id"],
        subject=client["id"],
        signing_key=client["privateKey"],
        signing_algorithm=client["algorithm"],
    )
    return PrivateKeyJWTOAuthProvider(
        client_id=client["id"], assertion_provider=signer.create_assertion_provider(), issuer=client["issuer"]
    )


def wire(value: object) -> Any:
    return to_jsonable_python(value, by_alias=True, exclude_none=True)


class FastMcpConnection(Connection):
    client: Client[ClientTransport]

    def __init__(self, setup: Json) -> None:
        super().__init__(setup)
        self.skills: dict[str, Skill] = {}

    async def open(self, stack: AsyncExitStack) -> None:
        self.client = Client(self.transport(), **self.options())
        await stack.enter_async_context(self.client)

    def transport(self) -> ClientTransport:
        server = self.setup["server"]
        if server["transport"] == "stdio":
            # By default the server would outlive the client's context, to serve the next one.
            return StdioTransport(**self.stdio_options(), keep_alive=False)
        auth = authorization(self.setup["auth"]) if "auth" in self.setup else None
        transport = SSETransport if server["transport"] == "sse" else StreamableHttpTransport
        return transport(server["url"], self.setup.get("headers"), auth, verify=TLS)

    def options(self) -> Json:
        options: Json = {"init_timeout": seconds(self.setup)}
        if self.roots is not None:
            options["roots"] = self.list_roots
        if sampling := self.setup.get("sampling"):
            options["sampling_handler"] = self.sample
            if sampling.get("tools"):
                options["sampling_capabilities"] = types.SamplingCapability(tools=types.SamplingToolsCapability())
        if self.setup.get("elicitation"):
            options["elicitation_handler"] = self.elicit
        if self.setup.get("notifications"):
            options["log_handler"] = self.log
            # From 2026-07-28 on, changes come through `listen`.
            if self.setup["revision"] != MODERN:
                options["message_handler"] = self.handle_message
        if extension := self.grant_extension():
            options["extensions"] = [advertise(extension)]
        if self.has_extension("skills"):
            options.setdefault("extensions", []).append(SkillsClientExtension())
        return options

    async def list_roots(self, context: object) -> list[types.Root]:
        await self.callback("roots/list", {})
        return [types.Root(uri=root["uri"], name=root.get("name")) for root in self.current_roots()]

    async def sample(self, messages: object, params: object, context: object) -> types.Result:
        await self.callback("sampling/createMessage", wire(params))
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
        await self.callback("elicitation/create", wire(params))
        return ElicitResult(**self.elicitation_answer(params.mode))

    async def log(self, params: types.LoggingMessageNotificationParams) -> None:
        self.receive({"method": "notifications/message", "params": {**wire(params), "data": params.data}})

    async def handle_message(self, message: types.ServerNotification | Exception) -> None:
        """Receive the notifications that have no callback of their own."""
        if not isinstance(message, Exception | types.LoggingMessageNotification | types.ProgressNotification):
            self.receive(wire(message))

    async def request(self, command: Json) -> Any:
        client = self.client
        params = command.get("params") or {}
        meta = params.get("_meta")
        match command["method"]:
            case "tools/call":
                return await self.call_tool(command)
            case _ if seconds(command) or command.get("progress"):
                raise unsupported("only call_tool takes a time limit or a progress callback")
            case "prompts/get":
                return wire(await client.get_prompt(params["name"], params.get("arguments"), meta=meta))
            case "resources/read":
                return wire(await client.read_resource_mcp(params["uri"], meta=meta))
            case _ if meta:
                raise unsupported("only call_tool, get_prompt and read_resource take _meta")
            case "tools/list" if "cursor" in params:
                return wire(await client.list_tools_mcp(cursor=params["cursor"]))
            case "tools/list":
                return {"tools": wire(await client.list_tools())}
            case "prompts/list" if "cursor" in params:
                return wire(await client.list_prompts_mcp(cursor=params["cursor"]))
            case "prompts/list":
                return {"prompts": wire(await client.list_prompts())}
            case "resources/list" if "cursor" in params:
                return wire(await client.list_resources_mcp(cursor=params["cursor"]))
            case "resources/list":
                return {"resources": wire(await client.list_resources())}
            case "resources/templates/list" if "cursor" in params:
                return wire(await client.list_resource_templates_mcp(cursor=params["cursor"]))
            case "resources/templates/list":
                return {"resourceTemplates": wire(await client.list_resource_templates())}
            case "skills/list" if "cursor" in params:
                return wire(await client.list_skills_mcp(cursor=params["cursor"]))
            case "skills/list":
                return {"skills": wire(await client.list_skills())}
            case "skills/get":
                return wire(await client.get_skill_mcp(params["uri"]))
            case "completion/complete":
                asked = types.CompleteRequestParams.model_validate(params)
                context = asked.context.arguments if asked.context else None
                return wire(await client.complete_mcp(asked.ref, params["argument"], context))
            case "logging/setLevel":
                await client.set_logging_level(params["level"])
            case "ping":
                await client.ping()
            case method:
                raise unsupported(f"no call for {method}")
        return {}

    async def call_tool(self, command: Json) -> Json:
        params = command["params"]
        result = await self.client.call_tool(
            params["name"],
            params.get("arguments"),
            timeout=seconds(command),
            progress_handler=self.receive_progress if command.get("progress") else None,
            raise_on_error=False,
            meta=params.get("_meta"),
        )
        # The library gives None for structured content that is null, and for none at all.
        fields = {"content": result.content, "structuredContent": result.structured_content, "isError": result.is_error}
        if result.meta is not None:
            fields["_meta"] = result.meta
        return {name: wire(value) for name, value in fields.items()}

    async def read_skill(self, uri: str, path: str | None) -> bytes:
        """The library's one way to load a skill gives all its files."""
        if not path:
            self.skills[uri] = await self.client.read_skill(uri)
        return self.skills[uri].files[path or "SKILL.md"]

    async def listen(self, command: Json, opened: Callable[[Json], None]) -> None:
        wanted = types.SubscriptionFilter.model_validate(command["notifications"])
        async with self.client.listen(**wanted.model_dump(by_alias=False, exclude_none=True)) as subscription:
            opened(wire(subscription.honored))
            async for event in subscription:
                self.receive(wire(event_to_notification(event, {})), command["id"])

    async def notify_roots_changed(self) -> None:
        await self.client.send_roots_list_changed()


if __name__ == "__main__":
    webbrowser.register("none", None, NoBrowser(), preferred=True)
    asyncio.run(serve(HELLO, FastMcpConnection))
