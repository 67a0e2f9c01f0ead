title: Messages are read whole when they come in pieces, cut even inside a character
since: 3
transports: [stdio]
server: { habits: [split-writes] }
steps:
  - do: call
    as: call
  - reply: { result: { content: [{ type: text, text: "naïve \"世界\"\u2028😀" }] } }
  - await: call
    returns: { ok: { content: [{ text: "naïve \"世界\"\u2028😀" }] } }
    rule: stdio/reads-by-line
