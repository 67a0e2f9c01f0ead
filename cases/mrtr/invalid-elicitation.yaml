title: Calls end although their elicitation requests are invalid
since: 3
revisions: 2026-07-28..
transports: http
breaks: its input requests do not fit the schema
client: { errors: true, elicitation: { modes: [form, url], action: decline } }
steps:
  - { do: call, as: nothing }
  - reply:
      result:
        resultType: input_required
        inputRequests: { a: { method: elicitation/create, params: {} } }
  - await: nothing
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - { do: call, as: wrong-types }
  - reply:
      result:
        resultType: input_required
        inputRequests: { a: { method: elicitation/create, params: { mode: 1, message: 1, requestedSchema: 1 } } }
  - { await: wrong-types, returns: *ends, rule: *rule }
  - { do: call, as: empty-schema }
  - reply:
      result:
        resultType: input_required
        inputRequests: { a: { method: elicitation/create, params: { message: a, requestedSchema: {} } } }
  - { await: empty-schema, returns: *ends, rule: *rule }
  - { do: call, as: wrong-schema }
  - reply:
      result:
        resultType: input_required
        inputRequests:
          a:
            method: elicitation/create
            params: { message: a, requestedSchema: { $schema: 1, type: array, properties: 1, required: 1 } }
  - { await: wrong-schema, returns: *ends, rule: *rule }
  - { do: call, as: empty-url }
  - reply:
      result:
        resultType: input_required
        inputRequests: { a: { method: elicitation/create, params: { mode: url } } }
  - { await: empty-url, returns: *ends, rule: *rule }
  - { do: call, as: no-url }
  - reply:
      result:
        resultType: input_required
        inputRequests:
          a:
            method: elicitation/create
            params: { mode: url, elicitationId: a, message: a, url: nowhere }
  - { await: no-url, returns: *ends, rule: *rule }
  - { do: call, as: fields }
  - reply:
      result:
        resultType: input_required
        inputRequests:
          a:
            method: elicitation/create
            params:
              message: a
              requestedSchema:
                type: object
                properties:
                  text: { type: string, title: 1, description: 1, minLength: [], maxLength: [], format: ipv4, default: 1 }
                  number: { type: number, minimum: [], maximum: [], default: [] }
                  flag: { type: boolean, default: [] }
                  one: { type: string, enum: 1, enumNames: 1, oneOf: [{}] }
  - { await: fields, returns: *ends, rule: *rule }
