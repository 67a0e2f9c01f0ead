title: An answer with audio, and no reason for stopping, reaches the server
since: 3
revisions: 2025-11-25..
transports: http
client:
  sampling:
    result: &result { role: user, model: "", content: { type: audio, data: AA==, mimeType: audio/wav } }
steps:
  - ask: sampling/createMessage
    answer: { result: *result }
    rule: jsonrpc/answer-as-given
