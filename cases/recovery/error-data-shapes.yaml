title: Requests fail whether or not the `data` of an error has the shape that goes with its code
since: 3
revisions: 2025-11-25..
transports: http
breaks: its errors lack their data, or belong to another revision
ends: true
client: { errors: true }
steps:
  - { do: { request: { method: resources/read } }, as: visit }
  - reply:
      error:
        code: -32042
        message: Refused
        data: &visit { elicitations: [{ mode: url, elicitationId: a, url: $bait, message: Go }] }
  - { await: visit, returns: &fails { error: $present }, rule: &rule jsonrpc/invalid-message-hangs-nothing }
  - { do: { request: { method: resources/read } }, as: visit-no-data }
  - reply: { error: { code: -32042, message: Refused } }
  - { await: visit-no-data, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/read } }, as: visit-empty }
  - reply: { error: { code: -32042, message: Refused, data: {} } }
  - { await: visit-empty, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/read } }, as: visit-other-code }
  - reply: { error: { code: -32603, message: Refused, data: *visit } }
  - { await: visit-other-code, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/read } }, as: capability }
  - reply:
      error: { code: -32021, message: Refused, data: &needs { requiredCapabilities: { sampling: {}, roots: {} } } }
  - { await: capability, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/read } }, as: capability-no-data }
  - reply: { error: { code: -32021, message: Refused } }
  - { await: capability-no-data, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/read } }, as: capability-null }
  - reply: { error: { code: -32021, message: Refused, data: { requiredCapabilities: null } } }
  - { await: capability-null, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/read } }, as: capability-list }
  - reply: { error: { code: -32021, message: Refused, data: { requiredCapabilities: [sampling] } } }
  - { await: capability-list, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/read } }, as: capability-text }
  - reply: { error: { code: -32021, message: Refused, data: { requiredCapabilities: sampling } } }
  - { await: capability-text, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/read } }, as: capability-other-code }
  - reply: { error: { code: -32603, message: Refused, data: *needs } }
  - { await: capability-other-code, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/read } }, as: null-data }
  - reply: { error: { code: -32602, message: Refused, data: null } }
  - { await: null-data, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/read } }, as: version-other-code }
  - reply:
      error: { code: -32603, message: Refused, data: &versions { supported: [2099-01-01], requested: 2026-07-28 } }
  - { await: version-other-code, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/read } }, as: version-no-data }
  - reply: { error: { code: -32022, message: Refused } }
  - { await: version-no-data, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/read } }, as: version-not-listed }
  - reply: { error: { code: -32022, message: Refused, data: { supported: 2099-01-01, requested: 2026-07-28 } } }
  - { await: version-not-listed, returns: *fails, rule: *rule }
  - { do: { request: { method: resources/read } }, as: version }
  - reply: { error: { code: -32022, message: Refused, data: *versions } }
  - { await: version, returns: *fails, rule: *rule }
