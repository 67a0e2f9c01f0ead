title: A JSON body with another id is not taken for the call's result
since: 3
transports: [http]
breaks: it answers a call with the response to a request that was never made
steps:
  - do: { request: { timeoutMs: 1000 } }
    as: call
  - reply:
      headers: { content-type: application/json }
      body: '{"jsonrpc":"2.0","id":987654,"result":{"resultType":"complete","content":[]}}'
  - await: call
    returns: { error: $present }
    rule: jsonrpc/matches-responses-by-id
