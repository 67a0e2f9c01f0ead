title: A message event is read whole when it comes in pieces, cut inside characters and between CR and LF
since: 3
transports: [sse]
server: { habits: [split-writes, crlf, multi-line] }
steps:
  - do: call
    as: call
  - reply: { result: { content: [{ type: text, text: "naïve \"世界\"\u2028😀" }] } }
  - await: call
    returns: { ok: { content: [{ text: "naïve \"世界\"\u2028😀" }] } }
    rule: sse/reads-message-events
