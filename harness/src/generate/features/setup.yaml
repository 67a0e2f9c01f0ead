# How the server and the application are set up. Each `value` is merged into the case, in the order of this file.

# Event streams

- name: sse-replies
  words: calls that are answered on an event stream
  transports: [http]
  rules: [http/handles-sse-reply]
  value: { server: { habits: [sse-replies] } }
- name: sse-handshake
  words: a handshake and lists that are answered on an event stream
  transports: [http]
  rules: [http/handles-sse-reply]
  value: { server: { habits: [sse-handshake] } }
- name: sse-results
  words: answers whose event stream begins only when they are ready
  transports: [http]
  rate: 20
  rules: [http/handles-sse-reply]
  value: { server: { habits: [sse-results] } }
- name: line-ends
  words: other line ends than LF
  rules: &framing [http/parses-event-stream, sse/reads-message-events, stdio/reads-by-line]
  variants:
    - { name: crlf, words: CRLF line ends, transports: [http, sse], value: { server: { habits: [crlf] } } }
    - { name: cr, words: CR line ends, transports: [http, sse], value: { server: { habits: [cr] } } }
    - { name: carriage-return, words: CRLF line ends, transports: [stdio], value: { server: { habits: [carriage-return] } } }
- name: comments
  words: comments in event streams
  transports: [http, sse]
  rules: *framing
  value: { server: { habits: [comments] } }
- name: unknown-field
  words: a field that SSE does not define
  transports: [http, sse]
  rules: *framing
  value: { server: { habits: [unknown-field] } }
- name: no-event-field
  words: events without a type
  transports: [http, sse]
  rules: *framing
  value: { server: { habits: [no-event-field] } }
- name: no-space
  words: fields with no space after the colon
  transports: [http, sse]
  rules: *framing
  value: { server: { habits: [no-space] } }
- name: multi-line
  words: messages over two data lines
  transports: [http, sse]
  rules: *framing
  value: { server: { habits: [multi-line] } }
- name: other-events
  words: events of another type than message
  transports: [http, sse]
  rules: *framing
  value: { server: { habits: [other-events] } }
- name: empty-events
  words: events without data
  transports: [http, sse]
  rules: *framing
  value: { server: { habits: [empty-events] } }
- name: byte-order-mark
  words: a byte order mark before each event stream
  transports: [http, sse]
  rules: *framing
  value: { server: { habits: [byte-order-mark] } }
- name: absolute-endpoint
  words: a whole URL in the endpoint event
  transports: [sse]
  rules: [sse/posts-to-announced-endpoint]
  value: { server: { habits: [absolute-endpoint] } }
- name: relative-endpoint
  words: a relative path in the endpoint event
  transports: [sse]
  without: [absolute-endpoint]
  rules: [sse/posts-to-announced-endpoint]
  value: { server: { habits: [relative-endpoint] } }
- name: escaped-endpoint
  words: escapes in the URL of the endpoint event
  transports: [sse]
  rules: [sse/posts-to-announced-endpoint]
  value: { server: { habits: [escaped-endpoint] } }
- name: event-ids
  words: events with ids
  revisions: ..2025-11-25
  transports: [http]
  chance: 90
  rules: *framing
  value: { server: { habits: [event-ids], retryMs: 5 } }
- name: priming
  words: a first event with an id and no data
  revisions: 2025-11-25
  transports: [http]
  rules: [http/tolerates-priming-event]
  value: { server: { habits: [priming], retryMs: 5 } }
- name: ids-last
  words: event ids that come after the data
  with: [event-ids]
  value: { server: { habits: [ids-last] } }
- name: event-id-forms
  words: unusual event ids
  with: [event-ids]
  variants:
    - { name: event-ids-from-zero, words: event ids that count from 0, value: { server: { eventId: "{n}" } } }
    - { name: event-ids-with-zeros, words: event ids of twenty digits, value: { server: { eventId: "9{n:19}" } } }
    - { name: event-id-with-colon, words: event ids with a colon and a space, value: { server: { eventId: "Stream: a/{n}" } } }
    - { name: event-id-with-escapes, words: event ids with reserved characters, value: { server: { eventId: 'a+b%2F,"{n}"==' } } }
- name: retry-times
  words: other retry times
  with: [event-ids]
  variants:
    - { name: retry-at-once, words: a retry time of 0, value: { server: { retryMs: 0 } } }
    - { name: retry-later, words: a retry time of 80 ms, value: { server: { retryMs: 80 } } }
- name: event-forms
  words: events as a real server writes them
  with: [sse-results]
  without: [event-ids, priming]
  rules: *framing
  variants:
    - { name: event-type-last, words: events with their type after their data, value: { server: { events: { message: "data: {message}\nevent: message\n\n" } } } }
    - name: opening-comment
      words: event streams that open with a comment
      value: { server: { events: { message: "event: message\ndata: {message}\n\n", opening: ":\n\n", getOpening: ": ok\n\n" } } }
    - name: opening-event
      words: event streams that open with an empty event of another type
      value: { server: { events: { message: "data: {message}\n\n", opening: "event: prime\ndata: \n\n" } } }

# Writes

- name: pieces
  words: messages in pieces
  rate: 12
  rules: *framing
  value: { server: { habits: [split-writes] } }
- name: json-spelling
  words: JSON as other libraries write it
  variants:
    - { name: escaped-json, words: slashes and letters as JSON escapes, value: { server: { habits: [escaped-json] } } }
    - { name: spaced-json, words: spaces in JSON, value: { server: { habits: [spaced-json] } } }
    - { name: padded-json, words: white space around each message, value: { server: { habits: [padded-json] } } }
    - { name: reversed-members, words: members in reverse order, value: { server: { habits: [reversed-members] } } }
- name: stderr-noise
  words: much output on stderr
  transports: [stdio]
  rate: 3
  rules: [stdio/tolerates-stderr]
  value: { server: { habits: [stderr-noise] } }
- name: environment
  words: a variable and a directory for the server
  transports: [stdio]
  needs: [environment, setup]
  rate: 10
  value: { client: { environment: given } }

# HTTP

- name: lower-case-headers
  words: header names in lower case
  transports: [http]
  rules: [http/header-names-ignore-case]
  value: { server: { habits: [lower-case-headers] } }
- name: media-types
  words: media types with parameters or capitals
  transports: [http, sse]
  rules: [http/reads-media-types]
  variants:
    - name: charset
      words: media types with a charset
      value:
        server:
          headers:
            json: { content-type: application/json; charset=utf-8 }
            stream: { content-type: text/event-stream; charset=utf-8 }
    - name: tight-charset
      words: media types with a quoted charset and no space
      value:
        server:
          headers:
            json: { content-type: 'application/json;charset="UTF-8"' }
            stream: { content-type: 'text/event-stream;charset="UTF-8"' }
    - name: spaced-charset
      words: media types with a space before the semicolon
      value:
        server:
          headers:
            json: { content-type: application/json ; charset=UTF-8 }
            stream: { content-type: text/event-stream ; charset=UTF-8 }
    - name: media-type-capitals
      words: media types with capitals
      value: { server: { headers: { json: { content-type: Application/JSON }, stream: { content-type: Text/Event-Stream } } } }
- name: further-headers
  words: response headers that the client does not need
  transports: [http, sse]
  rules: [http/ignores-needless-headers]
  variants:
    - { name: 202-as-json, words: a 202 with the type of JSON, value: { server: { headers: { empty: { content-type: application/json } } } } }
    - { name: 202-as-text, words: a 202 with the type of text, value: { server: { headers: { empty: { content-type: text/plain } } } } }
    - name: gateway-headers
      words: the headers of a gateway
      value:
        server:
          headers:
            json: &gateway { content-encoding: identity, cache-control: no-store, x-accel-buffering: "no", vary: Origin }
            stream: *gateway
            empty: *gateway
    - name: version-header
      words: an MCP-Protocol-Version header in responses
      transports: [http]
      value: { server: { headers: { json: &version { mcp-protocol-version: "2025-03-26" }, stream: *version } } }
    - name: connection-close
      words: connections that are not kept alive
      value: { server: { headers: { json: &close { connection: close }, empty: *close } } }
- name: compression
  words: compressed responses
  transports: [http]
  rate: 20
  variants:
    - { name: compressed-json, words: compressed JSON, rules: [http/handles-json-reply], value: { server: { compression: { codings: [zstd, br, gzip] } } } }
    - { name: compressed-streams, words: compressed event streams, rules: [http/handles-sse-reply], value: { server: { compression: { codings: [br, gzip], streams: true } } } }
- name: cookies
  words: responses that set several cookies
  transports: [http, sse]
  rate: 15
  rules: [http/ignores-needless-headers]
  value: { server: { headers: { all: { set-cookie: "node=a1+b/2; Expires=Fri, 01 Jan 2100 00:00:00 GMT; Path=/\nbot=c3-d4; Path=/; HttpOnly; Secure" } } } }
- name: no-session
  words: a server that gives no session id
  revisions: ..2025-11-25
  transports: [http]
  rate: 15
  value: { server: { habits: [no-session] } }
- name: session-ids
  words: unusual session ids
  revisions: ..2025-11-25
  transports: [http]
  without: [no-session]
  variants:
    - { name: session-id-zero, words: the session id 0, value: { server: { sessionId: "{n}" } } }
    - { name: session-id-with-separators, words: a session id with a comma and a semicolon, value: { server: { sessionId: "node=a,b;{n}" } } }
    - { name: session-id-with-quotes, words: a session id with quotes and a backslash, value: { server: { sessionId: '"a\b%2F{n}"' } } }
    - name: long-session-id
      words: a session id of 300 characters
      value:
        server:
          sessionId: "{n}.0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX\
            0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX\
            0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX\
            0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX\
            0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUV"
- name: session-id-once
  words: a session id that comes only with the result of initialize
  revisions: ..2025-11-25
  transports: [http]
  without: [no-session]
  rate: 20
  value: { server: { habits: [session-id-once] } }
- name: own-answers
  words: bodies and statuses that real servers give
  revisions: ..2025-11-25
  transports: [http]
  without: [no-session, authorization]
  rate: 20
  variants:
    - { name: lost-session-text, words: text with the 404 for a lost session, value: { server: { answers: { lostSession: { body: "Not Found: Session not found" } } } } }
    - name: lost-session-error
      words: a JSON-RPC error with the 404 for a lost session
      value: { server: { answers: { lostSession: { headers: { content-type: application/json }, body: '{"jsonrpc":"2.0","id":null,"error":{"code":-32001,"message":"Session not found"}}' } } } }
    - { name: delete-draws-204, words: a 204 for the DELETE, value: { server: { answers: { delete: { status: 204 } } } } }
    - { name: delete-draws-json, words: a body of JSON for the DELETE, value: { server: { answers: { delete: { headers: { content-type: application/json }, body: '{"success":true}' } } } } }
- name: no-get
  words: a 405 for the GET stream
  revisions: ..2025-11-25
  transports: [http]
  rate: 15
  rules: [http/tolerates-get-405]
  value: { server: { habits: [no-get] } }
- name: no-delete
  words: a 405 for the DELETE
  revisions: ..2025-11-25
  transports: [http]
  rate: 15
  value: { server: { habits: [no-delete] } }
- name: redirect
  words: a 307 to another path
  transports: [http]
  rate: 8
  without: [authorization]
  rules: [http/follows-redirect]
  value: { server: { habits: [redirect] } }
- name: permanent-redirect
  words: a 308 to another path
  transports: [http]
  rate: 6
  without: [authorization, redirect]
  rules: [http/follows-redirect]
  value: { server: { habits: [permanent-redirect] } }
- name: url-suffix
  words: a URL with a slash or a query
  transports: [http]
  needs: [setup]
  without: [authorization, redirect, permanent-redirect]
  variants:
    - { name: url-with-slash, words: a URL that ends with a slash, value: { client: { urlSuffix: / } } }
    - { name: url-with-query, words: a URL with a query, value: { client: { urlSuffix: "?tenant=a%20b&empty=" } } }
    - { name: url-with-both, words: a URL with a slash and a query, value: { client: { urlSuffix: "/?tenant=a" } } }
- name: own-headers
  words: headers that the application sets
  transports: [http, sse]
  needs: [headers, setup]
  value: { client: { headers: { X-Team: "blue, green" } } }

# The handshake

- name: capabilities
  words: further capabilities of the server's
  variants:
    - name: experimental-capability
      words: an experimental capability
      value: { server: { capabilities: { experimental: { com.example/feature: { level: 1, modes: [a], unset: null } } } } }
    - name: unknown-extension
      words: an extension that the client does not know
      revisions: 2026-07-28..
      value: { server: { capabilities: { extensions: { com.example/extension: { modes: [a] } } } } }
    - name: unknown-capability
      words: a capability that no revision defines
      value: { server: { capabilities: { com.example/feature: {} } } }
    - name: capability-flags-off
      words: capabilities whose flags are false
      value: { server: { capabilities: { tools: { listChanged: false }, resources: { subscribe: false, listChanged: false } } } }
- name: further-versions
  words: a server that also speaks other revisions
  revisions: 2026-07-28
  variants:
    - { name: later-version-first, words: a later revision before the client's, value: { server: { results: { server/discover: { supportedVersions: ["2099-01-01", "2026-07-28"] } } } } }
    - { name: later-version-last, words: a later revision after the client's, value: { server: { results: { server/discover: { supportedVersions: ["2026-07-28", "2099-01-01"] } } } } }
    - { name: earlier-version-first, words: an earlier revision before the client's, value: { server: { results: { server/discover: { supportedVersions: ["2025-11-25", "2026-07-28"] } } } } }
- name: version-probe
  words: a client that probes for the server's version
  transports: [stdio, http]
  needs: [versions.auto, setup]
  without: [authorization]
  rate: 15
  value: { client: { detects: version } }
- name: probe-refusal
  words: an older server's refusal of server/discover
  revisions: ..2025-11-25
  with: [version-probe]
  value: { server: { hold: [server/discover] } }
  variants:
    - { name: probe-draws-code-0, words: error 0 for server/discover, transports: [stdio], value: { reply: { error: { code: 0, message: Not initialized } } } }
    - { name: probe-draws-32602, words: error -32602 for server/discover, transports: [stdio], value: { reply: { error: { code: -32602, message: Invalid request parameters, data: "" } } } }
    - { name: probe-draws-32002, words: error -32002 for server/discover, transports: [stdio], value: { reply: { error: { code: -32002, message: Not initialized } } } }
    - { name: probe-draws-400, words: an empty 400 for server/discover, transports: [http], value: { reply: { status: 400 } } }
    - { name: probe-draws-32600, words: error -32600 for server/discover, transports: [http], value: { reply: { status: 400, error: { code: -32600, message: Missing session ID } } } }
    - { name: probe-draws-text, words: a 400 with text for server/discover, transports: [http], value: { reply: { status: 400, headers: { content-type: text/plain }, body: Bad Request } } }
    - { name: probe-draws-other-json, words: a 400 with JSON that is no message for server/discover, transports: [http], value: { reply: { status: 400, headers: { content-type: application/json }, body: '{"cause":null,"stackTrace":[]}' } } }
    - { name: probe-draws-404, words: a 404 for server/discover, transports: [http], value: { reply: { status: 404, headers: { content-type: text/plain }, body: Invalid session ID } } }
- name: transport-probe
  words: a client that has to find the old transport
  transports: [sse]
  needs: [transports.auto, setup]
  rules: [sse/fallback-on-4xx]
  value: { client: { detects: transport } }
- name: handshake
  words: an unusual handshake
  revisions: ..2025-11-25
  needs: [requests]
  without: [authorization, version-probe, transport-probe]
  rate: 10
  value:
    server: { hold: [initialize] }
    steps:
      - { do: connect, as: connecting }
      - { expect: { method: initialize }, as: handshake }
  variants:
    - name: ping-before-handshake
      words: a ping before the result of initialize
      transports: [stdio, sse]
      value:
        steps:
          - { send: { id: early, method: ping }, to: handshake }
          - &answer { reply: {}, to: handshake }
          - &connected { await: connecting, returns: { ok: $present }, rule: lifecycle/base-protocol-supported }
    - name: notification-before-handshake
      words: a notification before the result of initialize
      transports: [stdio, sse]
      value:
        steps:
          - { send: { method: notifications/com.example/starting }, to: handshake }
          - *answer
          - *connected
    - name: slow-handshake
      words: a handshake that takes a moment
      value: { steps: [{ pause: 30ms }, *answer, *connected] }
    - name: refused-handshake
      words: an error in answer to initialize
      last: true
      value:
        steps:
          - { reply: { error: { code: -32603, message: The licence has run out }, always: true }, to: handshake }
          - await: connecting
            returns: { error: { message: { $contains: The licence has run out } } }
            rule: jsonrpc/error-message-reaches-application
    - name: unknown-version
      words: a version that the client cannot know
      last: true
      value:
        steps:
          - { forbid: { method: notifications/initialized }, rule: versioning/disconnect-on-unsupported }
          - { reply: { result: { protocolVersion: "1999-01-01" }, always: true }, to: handshake }
          - { await: connecting, rule: lifecycle/survives-version-mismatch }
- name: cached-lists
  words: lists that may be cached
  revisions: 2026-07-28..
  value:
    server:
      results:
        tools/list: { ttlMs: 60000 }
        prompts/list: { ttlMs: 60000 }
        resources/list: { ttlMs: 60000, cacheScope: public }
        resources/templates/list: { ttlMs: 60000 }
