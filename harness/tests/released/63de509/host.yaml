# The built-in client as a host.
name: mine
command: [sh, -c, 'exec "$PROGRAM" reference-host "$(cat "$HOME/connect.json")"']
version: [echo, "Mine v1.2.3"]
install: cargo install mcp-proctor
cwd: "{workspace}"
env: { PROGRAM: mcp-proctor }
server:
  stdio: { transport: stdio, command: "{server}", args: [] }
  http: { transport: http, url: "{url}" }
files:
  "{home}/connect.json": { auto: true, server: "{entry}", model: "{model}" }
