title: A call ends when it draws a redirect that leads nowhere
since: 3
revisions: 2025-11-25
transports: [http]
after: [error-status]
client: { errors: true }
steps:
  - { do: call, as: without-location }
  - reply: { status: 307 }
  - await: without-location
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
  - { do: call, as: permanent-without-location, optional: true }
  - reply: { status: 308, body: Moved }
  - { await: permanent-without-location, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: unknown-scheme, optional: true }
  - reply: { status: 307, headers: { location: "example://mcp.invalid/mcp" } }
  - { await: unknown-scheme, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: other-origin, optional: true }
  - reply: { status: 307, headers: { location: "http://mcp.invalid/mcp?key=secret#part" } }
  - { await: other-origin, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: other-origin-with-user, optional: true }
  - reply: { status: 308, headers: { location: "https://user:secret@mcp.invalid/mcp" } }
  - { await: other-origin-with-user, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: moved, optional: true }
  - reply: { status: 301, headers: { location: "http://mcp.invalid/moved" } }
  - { await: moved, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: found, optional: true }
  - reply: { status: 302, headers: { location: "http://mcp.invalid/found" } }
  - { await: found, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: see-other, optional: true }
  - reply: { status: 303, headers: { location: "http://mcp.invalid/other" } }
  - { await: see-other, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: choices, optional: true }
  - reply: { status: 300, headers: { location: "http://mcp.invalid/choices" } }
  - { await: choices, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: not-modified, optional: true }
  - reply: { status: 304 }
  - { await: not-modified, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: error-with-location, optional: true }
  - reply: { status: 400, headers: { location: "http://mcp.invalid/help" } }
  - { await: error-with-location, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: malformed, optional: true }
  - reply: { status: 307, headers: { location: "http://[mcp.invalid" } }
  - { await: malformed, returns: *ends, rule: http/error-ends-call }
