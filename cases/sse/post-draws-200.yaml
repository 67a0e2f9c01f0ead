title: A call works when its POST draws 200 in place of 202
since: 3
transports: [sse]
server:
  answers:
    acknowledgements:
      tools/call: { status: 200, body: OK }
steps:
  - { do: call, rule: sse/reads-message-events }
