title: An event is read whole when it comes in pieces, cut even inside a character
since: 3
transports: [http]
server: { habits: [split-writes] }
steps:
  - do: call
    as: call
  - reply: { result: { content: [{ type: text, text: "naïve \"世界\"\u2028😀" }] } }
  - await: call
    returns: { ok: { content: [{ text: "naïve \"世界\"\u2028😀" }] } }
    rule: http/parses-event-stream
