title: A call fails when it has had as many round trips as the application allows
since: 3
revisions: 2026-07-28..
transports: http
after: [roots/list]
client: { roots: [app], options: { maxRounds: 2 } }
steps:
  - { do: call, as: call }
  - { ask: roots/list, rule: options/take-effect }
  - { ask: roots/list, rule: options/take-effect }
  - reply: { result: { resultType: input_required, inputRequests: { again: { method: roots/list, params: {} } } } }
  - { await: call, returns: { error: $present }, rule: options/take-effect }
