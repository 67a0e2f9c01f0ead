"""The SDK's HTTP client, and its OAuth for each kind of `auth`."""

import secrets
from collections.abc import Awaitable, Callable
from tempfile import TemporaryDirectory
from typing import NamedTuple
from weakref import WeakKeyDictionary

import httpx2
from mcp.client import oauth
from mcp.client.auth.extensions.client_credentials import SignedJWTParameters

from commands import Json, browse

AUTH_OPTIONS = [
    *("authTokens", "authScopes", "authParameters", "authResource", "authStoreFile"),
    *("authLogin", "authCallback", "authRefresh", "authStatus", "authLogout", "authBackup", "authClearStore"),
]
TLS = httpx2.create_ssl_context()


class Storage:
    """One of the SDK's stores, which the application can swap for an empty one."""

    def __init__(self, file: str | None) -> None:
        self.file = file
        self.backup: oauth.Tokens | None = None
        self.clear()

    def clear(self) -> None:
        self.store: oauth.OAuthStore = oauth.InMemoryOAuthStore()
        if self.file:
            self.directory = TemporaryDirectory()
            key = secrets.token_hex(16) if self.file == "encrypted" else None
            self.store = oauth.FileOAuthStore(f"{self.directory.name}/state/oauth", encryption_key=key)

    async def get(self, key: oauth.StoreKey) -> str | None:
        return await self.store.get(key)

    async def compare_and_set(
        self, key: oauth.StoreKey, expected: str | None, value: str | None, ttl: int | None
    ) -> bool:
        return await self.store.compare_and_set(key, expected, value, ttl)


class Application(NamedTuple):
    """What a `use` command needs beside the user's auth object."""

    app: oauth.OAuthApp
    storage: Storage
    auth: Json


APPLICATIONS: WeakKeyDictionary[httpx2.Auth, Application] = WeakKeyDictionary()


def http_client(
    headers: dict[str, str] | None = None, timeout: httpx2.Timeout | None = None, auth: httpx2.Auth | None = None
) -> httpx2.AsyncClient:
    """Build the SDK's default HTTP client, but on one TLS context, which is slow to set up."""
    return httpx2.AsyncClient(headers=headers, timeout=timeout or httpx2.Timeout(30, read=300), auth=auth, verify=TLS)


def signer(client: Json) -> Callable[[str], Awaitable[str]]:
    parameters = SignedJWTParameters(
        issuer=client["id"],
        subject=client["id"],
        signing_key=client["privateKey"],
        signing_algorithm=client["algorithm"],
    )
    return parameters.create_assertion_provider()


async def exchange_id_token(provider: Json, context: oauth.GrantContext) -> str:
    """The SDK leaves the exchange at the identity provider to the application."""
    form = {
        "grant_type": "urn:ietf:params:oauth:grant-type:token-exchange",
        "requested_token_type": "urn:ietf:params:oauth:token-type:id-jag",
        "subject_token_type": "urn:ietf:params:oauth:token-type:id_token",
        "subject_token": provider["idToken"],
        "audience": context.issuer,
        "resource": context.resource,
        "client_id": provider["clientId"],
        "client_secret": provider["clientSecret"],
    }
    async with http_client() as http:
        response = await http.post(provider["tokenEndpoint"], data=form)
    return str(response.raise_for_status().json()["access_token"])


def grant(auth: Json) -> oauth.Grant:
    async def assertion(context: oauth.GrantContext) -> str:
        if auth["grant"] == "workload":
            return str(auth["assertion"])
        return await exchange_id_token(auth["identityProvider"], context)

    return oauth.client_credentials if auth["grant"] == "client_credentials" else oauth.jwt_bearer(assertion)


def bearer(tokens: list[str]) -> httpx2.Auth:
    """Supply the first token, and the next one after each refusal."""
    if len(tokens) == 1:
        return oauth.BearerAuth(tokens[0])
    left = list(tokens)

    async def current() -> str:
        return left[0]

    async def replace(refused: str) -> None:
        if left[0] == refused and len(left) > 1:
            del left[0]

    return oauth.BearerAuth(current, on_unauthorized=replace)


def authorization(url: str, auth: Json, options: Json) -> httpx2.Auth:
    if "authTokens" in options:
        return bearer(options["authTokens"])

    async def authorize(user: oauth.UserAuth, challenge: oauth.Challenge | None) -> None:
        request = await user.start_authorization(challenge)
        await user.finish_authorization(await browse(auth, request.url))

    settings: Json = {}
    if client := auth.get("client"):
        settings["client"] = oauth.RegisteredClient(
            issuer=client["issuer"],
            client_id=client["id"],
            client_secret=client.get("secret"),
            assertion_provider=signer(client) if "privateKey" in client else None,
        )
    if "grant" in auth:
        settings.update(grant=grant(auth), scopes=[])
    if "authScopes" in options:
        settings["scopes"] = options["authScopes"]
    if "authParameters" in options:
        settings["authorization_params"] = options["authParameters"]
    if options.get("authResource"):
        settings["resource"] = url
    storage = Storage(options.get("authStoreFile"))
    app = oauth.OAuthApp(
        "mcp-proctor-adapter",
        store=storage,
        redirect_uri="http://127.0.0.1:8976/{issuer_hash}/callback",
        authorization_handler=authorize,
        client_metadata_url=auth.get("metadataUrl"),
        server_settings={url: oauth.ServerSettings(**settings)},
        http_client_factory=http_client,
    )
    user = app.auth(url, user_id="user")
    APPLICATIONS[user] = Application(app, storage, auth)
    return user


async def log_in_on_web(user: oauth.UserAuth, arrival: object) -> Json:
    """Start a login in one web request, and finish it in the one that brings the callback."""
    app, _, auth = APPLICATIONS[user]
    request = await user.start_authorization(session_id="session", data={"next": "/home"})
    callback = await browse(auth, request.url)
    if arrival == "other-path":
        callback = callback.replace("/callback", "/other")
    user_id = "other" if arrival == "other-user" else user.user_id
    session_id = "other" if arrival == "other-session" else "session"
    results = [await app.finish_authorization(callback, user_id=user_id, session_id=session_id)]
    if arrival == "twice":
        results.append(await app.finish_authorization(callback, user_id=user_id, session_id=session_id))
    return {"results": [{"user": one.user_id, "data": one.data, "repeated": one.repeated} for one in results]}


async def use_auth_option(auth: httpx2.Auth | None, option: str, value: object) -> Json:
    """Carry out a `use` command for one of AUTH_OPTIONS."""
    assert isinstance(auth, oauth.UserAuth)
    storage = APPLICATIONS[auth].storage
    match option:
        case "authLogin":
            await auth.authorize()
        case "authCallback":
            return await log_in_on_web(auth, value)
        case "authRefresh":
            return {"scopes": (await auth.refresh()).scopes}
        case "authStatus":
            status = await auth.status()
            failure = status.failure and status.failure.model_dump(exclude={"first_failed_at", "retry_at"})
            is_logged_in = status.state == "authorized"
            return {"loggedIn": is_logged_in, "state": status.state, "scopes": status.scopes, "failure": failure}
        case "authLogout":
            return {"revoked": await auth.delete_tokens(revoke=value == "revoke")}
        case "authBackup" if value == "save":
            storage.backup = await auth.get_tokens()
        case "authBackup" if storage.backup:
            return {"stored": await auth.set_tokens(storage.backup)}
        case "authClearStore":
            storage.clear()
    return {}
