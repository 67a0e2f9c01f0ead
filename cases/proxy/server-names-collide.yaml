# A gateway knows the servers as `proctor` and `proctor_1`. Joined with an underscore, both tools are `proctor_1_search`.
title: Tools whose names are equal once they have their servers' names are both listed
since: 3
after: [gateway]
server:
  tools: [{ name: 1_search, description: Searches the first server., inputSchema: { type: object } }]
servers:
  second:
    tools: [{ name: search, description: Searches the second server., inputSchema: { type: object } }]
client: { proxy: true, servers: [main, second] }
steps:
  - do: { request: { method: tools/list } }
