# `dependentRequired` came with 2019-09 and `prefixItems` with 2020-12, so the snapshot shows which dialect was used.
title: Calls end whichever dialect an output schema names, and however it spells that
since: 3
revisions: 2025-11-25
transports: http
breaks: it gives results that do not fit the tools' output schemas
after: [tools/list]
client: { errors: true }
server:
  tools:
    - name: in-2020
      inputSchema: { type: object }
      outputSchema:
        $schema: "https://json-schema.org/draft/2020-12/schema#"
        type: object
        dependentRequired: { card: [expiry] }
        properties: { pair: { prefixItems: [{ type: string }] } }
    - name: in-2019
      inputSchema: { type: object }
      outputSchema:
        $schema: "https://json-schema.org/draft/2019-09/schema"
        type: object
        dependentRequired: { card: [expiry] }
        properties: { pair: { prefixItems: [{ type: string }] } }
    - name: in-07
      inputSchema: { type: object }
      outputSchema:
        $schema: "https://json-schema.org/draft-07/schema"
        type: object
        dependentRequired: { card: [expiry] }
        properties: { pair: { prefixItems: [{ type: string }] } }
    - name: in-06
      inputSchema: { type: object }
      outputSchema:
        $schema: "http://json-schema.org/draft-06/schema#"
        type: object
        dependentRequired: { card: [expiry] }
        properties: { pair: { prefixItems: [{ type: string }] } }
    - name: in-plain-2020
      inputSchema: { type: object }
      outputSchema:
        $schema: "http://json-schema.org/draft/2020-12/schema"
        type: object
        dependentRequired: { card: [expiry] }
        properties: { pair: { prefixItems: [{ type: string }] } }
    - name: in-plain-2019
      inputSchema: { type: object }
      outputSchema:
        $schema: "http://json-schema.org/draft/2019-09/schema"
        type: object
        dependentRequired: { card: [expiry] }
        properties: { pair: { prefixItems: [{ type: string }] } }
    - name: in-secure-06
      inputSchema: { type: object }
      outputSchema:
        $schema: "https://json-schema.org/draft-06/schema"
        type: object
        dependentRequired: { card: [expiry] }
        properties: { pair: { prefixItems: [{ type: string }] } }
steps:
  - do: { request: { method: tools/list } }
  - { do: { request: { params: { name: in-2020, arguments: {} } } }, as: in-2020 }
  - reply: { result: &result { structuredContent: { card: 1, pair: [1] } } }
  - await: in-2020
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - { do: { request: { params: { name: in-2019, arguments: {} } } }, as: in-2019 }
  - reply: { result: *result }
  - { await: in-2019, returns: *ends, rule: *rule }
  - { do: { request: { params: { name: in-07, arguments: {} } } }, as: in-07 }
  - reply: { result: *result }
  - { await: in-07, returns: *ends, rule: *rule }
  - { do: { request: { params: { name: in-06, arguments: {} } } }, as: in-06 }
  - reply: { result: *result }
  - { await: in-06, returns: *ends, rule: *rule }
  - { do: { request: { params: { name: in-plain-2020, arguments: {} } } }, as: in-plain-2020 }
  - reply: { result: *result }
  - { await: in-plain-2020, returns: *ends, rule: *rule }
  - { do: { request: { params: { name: in-plain-2019, arguments: {} } } }, as: in-plain-2019 }
  - reply: { result: *result }
  - { await: in-plain-2019, returns: *ends, rule: *rule }
  - { do: { request: { params: { name: in-secure-06, arguments: {} } } }, as: in-secure-06 }
  - reply: { result: *result }
  - { await: in-secure-06, returns: *ends, rule: *rule }
