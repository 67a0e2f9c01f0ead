title: A response with another id is not taken for that of the open call
since: 3
breaks: it sends a response to a request that was never made
steps:
  - do: call
    as: call
  - send: { id: 987654, result: { resultType: complete, content: [{ type: text, text: Meant for another call }] } }
  - reply: {}
  - await: call
    returns: { $either: [{ ok: { content: [{ text: The sum of 1 and 2 is 3 }] } }, { error: $present }] }
    rule: jsonrpc/matches-responses-by-id
