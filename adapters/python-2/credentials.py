"""The SDK's HTTP client, and its OAuth for each kind of `auth`."""

from collections.abc import Awaitable, Callable

import httpx2
from mcp.client import oauth
from mcp.client.auth.extensions.client_credentials import SignedJWTParameters

from commands import Json, browse

AUTH_OPTIONS: list[str] = []
TLS = httpx2.create_ssl_context()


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


def authorization(url: str, auth: Json, options: Json) -> httpx2.Auth:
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
    app = oauth.OAuthApp(
        "mcp-proctor-adapter",
        store=oauth.InMemoryOAuthStore(),
        redirect_uri="http://127.0.0.1:8976/{issuer_hash}/callback",
        authorization_handler=authorize,
        client_metadata_url=auth.get("metadataUrl"),
        server_settings={url: oauth.ServerSettings(**settings)},
        http_client_factory=http_client,
    )
    return app.auth(url, user_id="user")


async def use_auth_option(auth: httpx2.Auth | None, option: str, value: object) -> Json:
    """Carry out a `use` command for one of AUTH_OPTIONS."""
    return {}
