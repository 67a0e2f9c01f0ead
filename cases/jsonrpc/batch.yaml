title: A batch of requests is served member by member
probe: batch
revisions: 2025-03-26
steps:
  - ask: [ping, ping]
    batch: true
    answer: { result: $present }
    rule: jsonrpc/receives-batches
