title: Closing ends when the DELETE draws a redirect to another origin
since: 3
revisions: 2025-11-25
transports: [http]
after: [delete]
client: { errors: true }
server:
  answers:
    delete: { status: 307, headers: { location: "http://mcp.invalid/mcp" } }
steps:
  - do: call
  - { do: close, as: closing }
  - await: closing
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
