# A client may give up after any number of rounds.
title: A call ends although the server keeps asking for input
since: 3
revisions: 2026-07-28..
transports: http
client: { errors: true, roots: [app] }
steps:
  - { do: { request: { method: prompts/get } }, as: endless }
  - reply:
      result: { resultType: input_required, inputRequests: { again: { method: roots/list } }, requestState: more }
      always: true
  - { await: endless, returns: { error: $present }, within: startup-timeout, rule: mrtr/interim-is-not-final }
