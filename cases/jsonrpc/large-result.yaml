title: A result of 200 kB is read whole, as a body or as one line
since: 2
probe: large
steps:
  - do: call
    as: call
  - reply: { result: { content: [{ type: text, text: { $text: 200000 } }] } }
  - await: call
    returns: { ok: { content: [{ text: { $text: 200000 } }] } }
    rule: jsonrpc/reads-large-messages
  - do: call
    rule: jsonrpc/reads-large-messages
