title: A call ends when its response has a malformed or merely similar media type
since: 3
revisions: 2025-11-25
transports: [http]
after: [error-status]
breaks: its Content-Type is malformed, or is not that of JSON
client: { errors: true }
steps:
  - { do: call, as: trailing-semicolon }
  - reply: { headers: { content-type: "application/json;" } }
  - await: trailing-semicolon
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
  - { do: call, as: parameter-without-value, optional: true }
  - reply: { headers: { content-type: "Application/JSON ; charset" } }
  - { await: parameter-without-value, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: twice, optional: true }
  - reply: { headers: { content-type: "application/json, application/json" } }
  - { await: twice, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: twice-with-parameter, optional: true }
  - reply: { headers: { content-type: "application/json; charset=utf-8, text/plain" } }
  - { await: twice-with-parameter, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: only-a-parameter, optional: true }
  - reply: { headers: { content-type: "; charset=utf-8" } }
  - { await: only-a-parameter, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: longer-subtype, optional: true }
  - reply: { headers: { content-type: "application/json-seq" } }
  - { await: longer-subtype, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: suffix, optional: true }
  - reply: { headers: { content-type: "application/problem+json" } }
  - { await: suffix, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: in-a-parameter, optional: true }
  - reply: { headers: { content-type: "text/plain; of=\"application/json\"" } }
  - { await: in-a-parameter, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: no-subtype, optional: true }
  - reply: { headers: { content-type: "json" } }
  - { await: no-subtype, returns: *ends, rule: http/error-ends-call }
