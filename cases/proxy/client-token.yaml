title: The token with which the application reaches the proxy does not reach the server
since: 3
revisions: 2025-06-18..
transports: [http]
client: { proxy: true, headers: { authorization: Bearer only-for-the-proxy } }
steps:
  - forbid: { http: { headers: { authorization: { $contains: only-for-the-proxy } } } }
    rule: proxy/token-not-passed-through
  - do: call
