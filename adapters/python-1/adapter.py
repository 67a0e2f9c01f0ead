"""An mcp-proctor adapter for the MCP Python SDK, version 1."""

import asyncio
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from datetime import timedelta
from importlib.metadata import version
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import httpx
from mcp import ClientSession, StdioServerParameters, types
from mcp.client.auth import OAuthClientProvider
from mcp.client.auth.extensions import client_credentials
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.auth import OAuthClientInformationFull, OAuthClientMetadata, OAuthToken
from pydantic import AnyUrl, BaseModel

from commands import Connection, Json, browse, serve, unsupported

HELLO = {
    "name": "mcp (Python)",
    "version": version("mcp"),
    "revisions": ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"],
    "transports": ["stdio", "http", "sse"],
    "features": [
        *("roots", "roots.change", "roots.break", "sampling", "sampling.tools", "elicitation", "elicitation.url"),
        *("timeout", "timeout.connect", "progress", "headers", "notifications", "tasks"),
        *("errors", "callbacks", "environment"),
        *("auth", "auth.state", "auth.client", "auth.metadataUrl", "auth.clientCredentials", "auth.privateKey"),
    ],
    "parallel": 16,
    "rootsInput": "uri",
    "notifies": "application",
}
TLS = httpx.create_ssl_context()


def http_client(
    headers: dict[str, str] | None = None, timeout: httpx.Timeout | None = None, auth: httpx.Auth | None = None
) -> httpx.AsyncClient:
    """Build the SDK's default HTTP client, but on one TLS context, which is slow to set up."""
    return httpx.AsyncClient(headers=headers, timeout=timeout or httpx.Timeout(30, read=300), auth=auth, verify=TLS)


class Storage:
    """A `TokenStorage` in memory."""

    tokens: OAuthToken | None = None
    client: OAuthClientInformationFull | None = None

    async def get_tokens(self) -> OAuthToken | None:
        return self.tokens

    async def set_tokens(self, tokens: OAuthToken) -> None:
        self.tokens = tokens

    async def get_client_info(self) -> OAuthClientInformationFull | None:
        return self.client

    async def set_client_info(self, client_info: OAuthClientInformationFull) -> None:
        self.client = client_info


def without_user(url: str, client: Json) -> httpx.Auth:
    if "privateKey" not in client:
        return client_credentials.ClientCredentialsOAuthProvider(
            url, Storage(), client["id"], client["secret"], issuer=client["issuer"]
        )
    signer = client_credentials.SignedJWTParameters(
        issuer=client["id"],
        subject=client["id"],
        signing_key=client["privateKey"],
        signing_algorithm=client["algorithm"],
    )
    return client_credentials.PrivateKeyJWTOAuthProvider(
        url, Storage(), client["id"], signer.create_assertion_provider(), issuer=client["issuer"]
    )


def authorization(url: str, auth: Json) -> httpx.Auth:
    if "grant" in auth:
        return without_user(url, auth["client"])
    callbacks: asyncio.Queue[str] = asyncio.Queue()

    async def redirect(authorization_url: str) -> None:
        callbacks.put_nowait(await browse(auth, authorization_url))

    async def callback() -> tuple[str, str | None]:
        query = dict(parse_qsl(urlsplit(await callbacks.get()).query))
        return query.get("code", ""), query.get("state")

    metadata = OAuthClientMetadata(
        client_name="mcp-proctor-adapter", redirect_uris=[AnyUrl("http://127.0.0.1:8976/callback")]
    )
    storage = Storage()
    if client := auth.get("client"):
        storage.client = OAuthClientInformationFull(
            client_id=client["id"],
            client_secret=client.get("secret"),
            issuer=client["issuer"],
            redirect_uris=metadata.redirect_uris,
            # The SDK sends a secret only if it is told how. This is the default of RFC 7591.
            token_endpoint_auth_method="client_secret_basic" if "secret" in client else "none",
        )
    return OAuthClientProvider(url, metadata, storage, redirect, callback, client_metadata_url=auth.get("metadataUrl"))


def wire(value: BaseModel) -> Json:
    return value.model_dump(mode="json", by_alias=True, exclude_none=True)


def time_limit(command: Json) -> timedelta | None:
    return timedelta(milliseconds=command["timeoutMs"]) if command.get("timeoutMs") else None


class SdkConnection(Connection):
    client: ClientSession

    async def open(self, stack: AsyncExitStack) -> None:
        server = self.setup["server"]
        headers = self.setup.get("headers")
        auth = authorization(server["url"], self.setup["auth"]) if "auth" in self.setup else None
        transport: AbstractAsyncContextManager[tuple[Any, ...]]
        if server["transport"] == "stdio":
            transport = stdio_client(StdioServerParameters(**self.stdio_options()))
        elif server["transport"] == "sse":
            transport = sse_client(server["url"], headers, auth=auth, httpx_client_factory=http_client)
        else:
            http = await stack.enter_async_context(http_client(headers, auth=auth))
            transport = streamable_http_client(server["url"], http_client=http)
        read, write, *_ = await stack.enter_async_context(transport)
        self.client = await stack.enter_async_context(ClientSession(read, write, **self.options()))
        await self.client.initialize()

    def options(self) -> Json:
        options: Json = {"read_timeout_seconds": time_limit(self.setup)}
        if self.roots is not None:
            options["list_roots_callback"] = self.list_roots
        if sampling := self.setup.get("sampling"):
            options["sampling_callback"] = self.sample
            if sampling.get("tools"):
                options["sampling_capabilities"] = types.SamplingCapability(tools=types.SamplingToolsCapability())
        if self.setup.get("elicitation"):
            options["elicitation_callback"] = self.elicit
        if self.setup.get("notifications"):
            options["logging_callback"] = self.log
            options["message_handler"] = self.handle_message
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

    async def handle_message(self, message: object) -> None:
        """Receive the notifications that have no callback of their own."""
        if not isinstance(message, types.ServerNotification):
            return
        if not isinstance(message.root, types.LoggingMessageNotification | types.ProgressNotification):
            self.receive(wire(message))

    async def request(self, command: Json) -> Json:
        client = self.client
        params = command.get("params") or {}
        page = types.PaginatedRequestParams(**params) if params else None
        progress = self.receive_progress if command.get("progress") else None
        result: types.Result
        match command["method"]:
            case "tools/call" if not command.get("task"):
                result = await client.call_tool(
                    params["name"], params.get("arguments"), time_limit(command), progress, meta=params.get("_meta")
                )
            case _ if time_limit(command) or progress:
                raise unsupported("only call_tool takes a time limit or a progress callback")
            case "tools/call":
                result = await self.run_task(params)
            case "tools/list":
                result = await client.list_tools(params=page)
            case "prompts/list":
                result = await client.list_prompts(params=page)
            case "resources/list":
                result = await client.list_resources(params=page)
            case "resources/templates/list":
                result = await client.list_resource_templates(params=page)
            case _ if "_meta" in params:
                raise unsupported("only call_tool and the lists take _meta")
            case "prompts/get":
                result = await client.get_prompt(params["name"], params.get("arguments"))
            case "resources/read":
                result = await client.read_resource(params["uri"])
            case "resources/subscribe":
                result = await client.subscribe_resource(params["uri"])
            case "resources/unsubscribe":
                result = await client.unsubscribe_resource(params["uri"])
            case "completion/complete":
                asked = types.CompleteRequestParams.model_validate(params)
                result = await client.complete(
                    asked.ref, params["argument"], asked.context.arguments if asked.context else None
                )
            case "logging/setLevel":
                result = await client.set_logging_level(params["level"])
            case "tasks/list":
                result = await client.experimental.list_tasks(params.get("cursor"))
            case "ping":
                result = await client.send_ping()
            case method:
                raise unsupported(f"no call for {method}")
        return wire(result)

    async def run_task(self, params: Json) -> types.CallToolResult:
        """The SDK polls. The application asks for the result when the task has ended or needs input."""
        tasks = self.client.experimental
        created = await tasks.call_tool_as_task(params["name"], params.get("arguments"), meta=params.get("_meta"))
        async for task in tasks.poll_task(created.task.taskId):
            if task.status == "input_required":
                break
        return await tasks.get_task_result(created.task.taskId, types.CallToolResult)

    async def notify_roots_changed(self) -> None:
        await self.client.send_roots_list_changed()


if __name__ == "__main__":
    asyncio.run(serve(HELLO, SdkConnection))
