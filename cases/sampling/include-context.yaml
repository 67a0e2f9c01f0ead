# A client may ignore `includeContext`, and from 2025-11-25 a server should not ask one that has not declared it.
title: A sampling request is answered whichever context it asks for
since: 3
revisions: 2025-06-18..
transports: http
client: { sampling: {} }
steps:
  - ask:
      method: sampling/createMessage
      params:
        messages: &said [{ role: user, content: { type: text, text: Hi } }]
        includeContext: thisServer
        maxTokens: 1
  - ask:
      method: sampling/createMessage
      params:
        messages: *said
        includeContext: allServers
        maxTokens: 1
