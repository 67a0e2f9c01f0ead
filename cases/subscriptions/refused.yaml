title: Listening returns when the server refuses it
since: 3
revisions: 2026-07-28..
transports: [http]
client: { errors: true }
server:
  capabilities:
    tools: { listChanged: true }
    prompts: { listChanged: true }
    resources: { listChanged: true, subscribe: true }
  hold: [subscriptions/listen, subscriptions/listen, subscriptions/listen]
steps:
  - { do: { listen: { toolsListChanged: true } }, as: no-method }
  - { expect: { method: subscriptions/listen }, as: no-method-listen, until: no-method }
  - { reply: { status: 404, error: { code: -32601, message: No such thing } }, to: no-method-listen }
  - await: no-method
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/stays-usable
  - { do: { listen: { toolsListChanged: true } }, as: invalid }
  - { expect: { method: subscriptions/listen }, as: invalid-listen, until: invalid }
  - { reply: { error: { code: -32602, message: Too many URIs, data: { limit: 10 } } }, to: invalid-listen }
  - { await: invalid, returns: *ends, rule: lifecycle/stays-usable }
  - { do: { listen: { toolsListChanged: true } }, as: unavailable }
  - { expect: { method: subscriptions/listen }, as: unavailable-listen, until: unavailable }
  - { reply: { status: 503 }, to: unavailable-listen }
  - { await: unavailable, returns: *ends, rule: lifecycle/stays-usable }
