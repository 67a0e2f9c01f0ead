title: A subscription that is cancelled before its acknowledgement is cancelled at the server
since: 3
revisions: 2026-07-28..
transports: [stdio]
client: { errors: true }
server:
  capabilities:
    tools: { listChanged: true }
    prompts: { listChanged: true }
    resources: { listChanged: true, subscribe: true }
  hold: [subscriptions/listen]
steps:
  - { do: { listen: { toolsListChanged: true } }, as: early }
  - { expect: { method: subscriptions/listen }, as: early-listen, until: early }
  - do: { cancel: early }
  - expect: { $either: [{ event: closed }, { method: notifications/cancelled, params: { requestId: $early-listen.id } }] }
    rule: cancellation/stdio-by-notification
  - { await: early, returns: &ends { $either: [{ ok: $present }, { error: $present }] }, rule: lifecycle/stays-usable }
