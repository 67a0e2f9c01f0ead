"""An mcp-proctor adapter for the MCP Python SDK, version 2."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from importlib.metadata import version
from typing import Any

from mcp import Client, StdioServerParameters, types
from mcp.client import advertise
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from mcp.extensions.skills.client import SkillsClient, SkillsClientExtension
from mcp.extensions.skills.types import Skill
from mcp.shared.subscriptions import event_to_notification

from commands import MODERN, Connection, Json, seconds, serve, unsupported
from credentials import AUTH_OPTIONS, authorization, http_client, use_auth_option
from options import OPTIONS, client_options, diagnostics, send_own, server_details, wire

HELLO = {
    "name": "mcp (Python)",
    "version": version("mcp"),
    "revisions": ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", MODERN],
    "transports": ["stdio", "http", "sse"],
    "features": [
        *("roots", "roots.change", "roots.break", "sampling", "sampling.tools", "elicitation", "elicitation.url"),
        *("cancel", "timeout", "timeout.connect", "progress", "versions.auto"),
        *("headers", "notifications", "subscriptions", "subscriptions.routing"),
        *("errors", "callbacks", "environment", "skills", "skills.read"),
        *("auth", "auth.state", "auth.client", "auth.metadataUrl"),
        *("auth.clientCredentials", "auth.privateKey", "auth.enterprise", "auth.workload"),
    ],
    "options": OPTIONS + AUTH_OPTIONS,
    "parallel": 16,
    "rootsInput": "uri",
    "notifies": "application",
}


class SdkConnection(Connection):
    client: Client

    def __init__(self, setup: Json) -> None:
        super().__init__(setup)
        self.chosen: Json = setup.get("options", {})
        self.auth = authorization(setup["server"]["url"], setup["auth"], self.chosen) if "auth" in setup else None
        self.diagnostics: list[str] = []
        # The entry from which each skill was loaded.
        self.entries: dict[str, Skill] = {}

    @property
    def skills(self) -> SkillsClient:
        return self.client.extension(SkillsClientExtension)

    async def open(self, stack: AsyncExitStack) -> None:
        server = self.setup["server"]
        if "diagnostics" in self.chosen:
            diagnostics.set(self.diagnostics)
        if "urlOnly" in self.chosen:
            self.client = await stack.enter_async_context(Client(server["url"], auth=self.auth, **self.options()))
            return
        if server["transport"] == "stdio":
            parameters = StdioServerParameters(**self.stdio_options())
            self.client = await stack.enter_async_context(Client(parameters, **self.options()))
            return
        headers = self.setup.get("headers")
        auth = self.auth
        if server["transport"] == "sse":
            transport = sse_client(server["url"], headers, auth=auth, httpx_client_factory=http_client)
        else:
            http = await stack.enter_async_context(http_client(headers, auth=auth))
            limit: Json = {"max_sse_event_size": size} if (size := self.chosen.get("maxEventBytes")) else {}
            transport = streamable_http_client(server["url"], http_client=http, **limit)
        self.client = await stack.enter_async_context(Client(transport, **self.options()))

    def options(self) -> Json:
        options = client_options(self.chosen, self)
        if timeout := seconds(self.setup):
            if self.setup.get("auto") or self.setup["revision"] == MODERN:
                raise unsupported("the time limit for server/discover cannot be set")
            options.update(read_timeout_seconds=timeout, mode="legacy")
        if self.roots is not None:
            options["list_roots_callback"] = self.list_roots
        if sampling := self.setup.get("sampling"):
            options["sampling_callback"] = self.sample
            if sampling.get("tools"):
                options["sampling_capabilities"] = types.SamplingCapability(tools=types.SamplingToolsCapability())
        if elicitation := self.setup.get("elicitation"):
            modes: Json = {mode: {} for mode in elicitation["modes"]}
            options["elicitation_callback"] = self.elicit
            options["elicitation_capabilities"] = types.ElicitationCapability(**modes)
        if self.setup.get("notifications"):
            options["logging_callback"] = self.log
            # From 2026-07-28 on, changes come through `listen`.
            if self.setup["revision"] != MODERN:
                options["message_handler"] = self.handle_message
        if extension := self.grant_extension():
            options.setdefault("extensions", []).append(advertise(extension))
        if self.has_extension("skills"):
            options.setdefault("extensions", []).append(SkillsClientExtension())
        return options

    async def list_roots(self, context: object) -> types.ListRootsResult:
        await self.callback("roots/list", {})
        return types.ListRootsResult(roots=[types.Root(uri=r["uri"], name=r.get("name")) for r in self.current_roots()])

    async def sample(self, context: object, params: types.CreateMessageRequestParams) -> Any:
        await self.callback("sampling/createMessage", wire(params))
        sampling = self.setup["sampling"]
        if sampling["answer"] == "reject":
            return types.ErrorData(code=-1, message="User rejected sampling request")
        if sampling["answer"] == "fail":
            raise RuntimeError("the sampling callback failed")
        model = types.CreateMessageResultWithTools if sampling.get("tools") else types.CreateMessageResult
        return model.model_validate(sampling["result"])

    async def elicit(self, context: object, params: types.ElicitRequestParams) -> types.ElicitResult:
        await self.callback("elicitation/create", wire(params))
        return types.ElicitResult(**self.elicitation_answer(params.mode))

    async def log(self, params: types.LoggingMessageNotificationParams) -> None:
        self.receive({"method": "notifications/message", "params": {**wire(params), "data": params.data}})

    async def handle_message(self, message: types.ServerNotification | Exception) -> None:
        """Receive the notifications that have no callback of their own."""
        if not isinstance(message, Exception | types.LoggingMessageNotification | types.ProgressNotification):
            self.receive(wire(message))

    async def request(self, command: Json) -> Json:
        client = self.client
        params = command.get("params") or {}
        meta = params.get("_meta")
        progress = self.receive_progress if command.get("progress") else None
        chosen = command.get("options", {})
        cached: Json = {"cache_mode": chosen["cacheMode"]} if "cacheMode" in chosen else {}
        if "diagnostics" in self.chosen:
            diagnostics.set(self.diagnostics)
        result: types.Result
        match command["method"]:
            case "tools/call" if chosen.get("ownRoundTrips"):
                result = await client.session.call_tool(
                    params["name"], params.get("arguments"), meta=meta, allow_input_required=True
                )
            case "tools/call":
                result = await client.call_tool(
                    params["name"], params.get("arguments"), seconds(command), progress, meta=meta
                )
            case _ if seconds(command) or progress:
                raise unsupported("only call_tool takes a time limit or a progress callback")
            case "tools/list":
                result = await client.list_tools(cursor=params.get("cursor"), meta=meta, **cached)
            case "prompts/list":
                result = await client.list_prompts(cursor=params.get("cursor"), meta=meta, **cached)
            case "prompts/get":
                result = await client.get_prompt(params["name"], params.get("arguments"), meta=meta)
            case "resources/list":
                result = await client.list_resources(cursor=params.get("cursor"), meta=meta, **cached)
            case "resources/templates/list":
                result = await client.list_resource_templates(cursor=params.get("cursor"), meta=meta, **cached)
            case "resources/read":
                result = await client.read_resource(params["uri"], meta=meta, **cached)
            case "resources/subscribe":
                result = await client.subscribe_resource(params["uri"], meta=meta)
            case "resources/unsubscribe":
                result = await client.unsubscribe_resource(params["uri"], meta=meta)
            case "completion/complete":
                asked = types.CompleteRequestParams.model_validate(params)
                result = await client.complete(
                    asked.ref, params["argument"], asked.context.arguments if asked.context else None
                )
            case "logging/setLevel":
                result = await client.set_logging_level(params["level"], meta=meta)
            case "ping":
                result = await client.send_ping(meta=meta)
            case "skills/list":
                result = await self.skills.list_skills(cursor=params.get("cursor"), meta=meta)
            case "skills/get":
                result = await self.skills.get_skill(params["uri"], meta=meta)
            case "resources/directory/read":
                result = await self.skills.read_directory(params["uri"], meta=meta)
            case method:
                raise unsupported(f"no call for {method}")
        return wire(result)

    async def read_skill(self, uri: str, path: str | None) -> bytes:
        entry = self.entries[uri] if path else (await self.skills.get_skill(uri)).skill
        file = await self.skills.read_file(entry, path or "SKILL.md")
        self.entries[uri] = entry
        return file.content

    async def listen(self, command: Json, opened: Callable[[Json], None]) -> None:
        wanted = types.SubscriptionFilter.model_validate(command["notifications"])
        async with self.client.listen(**wanted.model_dump(by_alias=False, exclude_none=True)) as subscription:
            opened(wire(subscription.honored))
            async for event in subscription:
                self.receive(wire(event_to_notification(event, {})), command["id"])

    async def use(self, option: str, value: Any) -> Any:
        match option:
            case "diagnostics":
                lines = self.diagnostics.copy()
                self.diagnostics.clear()
                return {"diagnostics": lines}
            case "ownMessages":
                return await send_own(self.client, value)
            case "serverDetails":
                return server_details(self.client)
        return await use_auth_option(self.auth, option, value)

    async def notify_roots_changed(self) -> None:
        await self.client.send_roots_list_changed()


if __name__ == "__main__":
    asyncio.run(serve(HELLO, SdkConnection))
