title: A call that draws 401 or 403 ends when the client has no credentials
since: 3
revisions: 2026-07-28..
transports: [http]
after: [error-status]
ends: true
client: { errors: true }
steps:
  - { do: call, as: forbidden }
  - reply: { status: 403, body: Not from this network }
  - await: forbidden
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
  - { do: call, as: other-error, optional: true }
  - reply: { status: 403, headers: { www-authenticate: 'Bearer error="invalid_request"' } }
  - { await: other-error, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: needs-scope, optional: true }
  - reply:
      status: 403
      headers: { www-authenticate: 'Bearer error="insufficient_scope", scope="write", error_description="Read only"' }
  - { await: needs-scope, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: unauthorized, optional: true }
  - reply: { status: 401, body: Sign in first }
  - { await: unauthorized, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: challenged, optional: true }
  - reply: { status: 401, headers: { www-authenticate: 'Bearer realm="mcp"' } }
  - { await: challenged, returns: *ends, rule: http/error-ends-call }
