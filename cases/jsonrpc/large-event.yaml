title: A result of 200 kB is read whole from an event stream
since: 2
transports: [http]
after: [large]
server: { habits: [sse-replies] }
steps:
  - do: call
    as: call
  - reply: { result: { content: [{ type: text, text: { $text: 200000 } }] } }
  - await: call
    returns: { ok: { content: [{ text: { $text: 200000 } }] } }
    rule: jsonrpc/reads-large-messages
