title: A call ends whichever error status it is answered with
since: 3
revisions: 2025-11-25..
transports: [http]
after: [error-status]
client: { errors: true }
steps:
  - { do: call, as: bad-request }
  - reply: { status: 400 }
  - await: bad-request
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
  - { do: call, as: bad-request-text, optional: true }
  - reply: { status: 400, headers: { content-type: "text/plain" }, body: Too odd }
  - { await: bad-request-text, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: not-allowed, optional: true }
  - reply: { status: 405, headers: { allow: GET } }
  - { await: not-allowed, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: conflict, optional: true }
  - reply: { status: 409, body: Busy }
  - { await: conflict, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: last-client-error, optional: true }
  - reply: { status: 499 }
  - { await: last-client-error, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: internal, optional: true }
  - reply: { status: 500, headers: { content-type: "text/plain" }, body: Out of order }
  - { await: internal, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: bad-gateway, optional: true }
  - reply: { status: 502, headers: { content-type: "text/html" }, body: <h1>Bad Gateway</h1> }
  - { await: bad-gateway, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: last-server-error, optional: true }
  - reply: { status: 599 }
  - { await: last-server-error, returns: *ends, rule: http/error-ends-call }
