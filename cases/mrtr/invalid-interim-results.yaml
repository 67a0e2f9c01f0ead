title: Calls end although their input_required results are empty or invalid
since: 3
revisions: 2026-07-28..
transports: http
breaks: its input_required results do not fit the schema
client: { errors: true, roots: [app] }
steps:
  - { do: call, as: nothing-asked }
  - reply: { result: { resultType: input_required, later: 1 } }
  - await: nothing-asked
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - { do: call, as: no-requests }
  - reply: { result: { resultType: input_required, inputRequests: {} } }
  - { await: no-requests, returns: *ends, rule: *rule }
  - { do: call, as: wrong-types }
  - reply: { result: { resultType: input_required, inputRequests: 1 } }
  - { await: wrong-types, returns: *ends, rule: *rule }
  - { do: call, as: list }
  - reply: { result: { resultType: input_required, inputRequests: [{ method: roots/list }] } }
  - { await: list, returns: *ends, rule: *rule }
  - { do: call, as: null-request }
  - reply: { result: { resultType: input_required, inputRequests: { a: null } } }
  - { await: null-request, returns: *ends, rule: *rule }
  - { do: call, as: no-method }
  - reply: { result: { resultType: input_required, inputRequests: { a: {} } } }
  - { await: no-method, returns: *ends, rule: *rule }
  - { do: call, as: number-as-method }
  - reply: { result: { resultType: input_required, inputRequests: { a: { method: 1 } } } }
  - { await: number-as-method, returns: *ends, rule: *rule }
  - { do: call, as: ping }
  - reply: { result: { resultType: input_required, inputRequests: { a: { method: ping } } } }
  - { await: ping, returns: *ends, rule: *rule }
  - { do: call, as: unknown-method }
  - reply: { result: { resultType: input_required, inputRequests: { a: { method: com.example/ask } } } }
  - { await: unknown-method, returns: *ends, rule: *rule }
  - { do: call, as: number-as-params }
  - reply: { result: { resultType: input_required, inputRequests: { a: { method: roots/list, params: 1 } } } }
  - { await: number-as-params, returns: *ends, rule: *rule }
  - { do: call, as: number-as-state }
  - reply: { result: { resultType: input_required, inputRequests: { a: {} }, requestState: 1 } }
  - { await: number-as-state, returns: *ends, rule: *rule }
  - { do: call, as: undeclared-sampling }
  - reply:
      result:
        resultType: input_required
        inputRequests: { a: { method: sampling/createMessage, params: { messages: [], maxTokens: 1 } } }
  - { await: undeclared-sampling, returns: *ends, rule: *rule }
  - { do: call, as: undeclared-form }
  - reply:
      result:
        resultType: input_required
        inputRequests:
          a:
            method: elicitation/create
            params: { message: a, requestedSchema: { type: object, properties: {} } }
  - { await: undeclared-form, returns: *ends, rule: *rule }
