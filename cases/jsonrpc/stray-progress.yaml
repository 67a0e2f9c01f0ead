title: Progress for a token that the client does not know is ignored
since: 2
after: [notification]
breaks: it reports progress for tokens of no open request, as it would if its notification had crossed a cancellation
steps:
  - do: call
    as: call
  - send: { method: notifications/progress, params: { progressToken: gone, progress: 1 } }
  - send: { method: notifications/progress, params: { progressToken: 987654, progress: 1 } }
  - reply: {}
  - await: call
    returns: { ok: { content: [{ text: { $contains: is 3 } }] } }
    rule: jsonrpc/survives-stray-notification
  - do: call
    rule: jsonrpc/survives-stray-notification
