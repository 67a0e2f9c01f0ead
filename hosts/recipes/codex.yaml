# yaml-language-server: $schema=../../schemas/host.schema.json
name: codex
install: npm install --global @openai/codex
# Only the main server is required, since a case may have a further one that is down.
command: [codex, --config, mcp_servers.proctor.required=true, exec, --skip-git-repo-check, --ephemeral, "{prompt}"]
version: [codex, --version]
env: { PROCTOR_API_KEY: unused }
server:
  stdio: "{name} = { command = '{server}', default_tools_approval_mode = 'approve' }"
  http: "{name} = { url = '{url}', default_tools_approval_mode = 'approve' }"
login:
  command: [codex, mcp, login, proctor]
turns: { protocol: app-server, command: [codex, --config, mcp_servers.proctor.required=true, app-server] }
files:
  "{home}/.codex/config.toml": |
    model = "proctor"
    model_provider = "proctor"
    check_for_update_on_startup = false
    analytics.enabled = false
    feedback.enabled = false
    features = { apps = false, plugins = false, remote_plugin = false }

    [model_providers.proctor]
    name = "proctor"
    base_url = "{model}/v1"
    env_key = "PROCTOR_API_KEY"
    wire_api = "responses"

    [mcp_servers]
    {servers}
