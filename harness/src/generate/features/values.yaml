# The values in messages. A feature's own `value` is the plain one. `{n}` stands for a number that no other value has.

- { name: optional-members, words: optional members, via: [call, list], needs: [], rate: 75, chance: 45 }
- { name: unknown-members, words: a member that no revision defines, via: [call, list], chance: 20 }
- { name: several-items, words: several items, via: [call, list, own-tools], rate: 70, chance: 45 }
- { name: repeated-item, words: an item that equals the one before it, via: [call, several-items], chance: 12 }
- { name: same-name, words: two resources with one name, via: [list, list-kind, several-items], chance: 25 }
- { name: empty-list, words: an empty list, via: [call, list], chance: 15 }
- { name: empty-text, words: an empty string, via: [call, list], chance: 30 }
- { name: "false", words: the value false, via: [list, optional-members], rate: 70, chance: 55 }
- { name: other-choice, words: the other values of an enumeration, via: [call, prompt, sampling], rate: 70, chance: 60 }
- name: odd-text
  words: awkward text
  via: [call, list]
  rate: 55
  chance: 45
  variants:
    - { name: non-ascii, words: letters beyond ASCII, value: "naïve 世界" }
    - { name: emoji, words: a character beyond the basic plane, value: "a\U0001F600b" }
    - { name: decomposed, words: a letter with a combining mark, value: "e\u0301" }
    - { name: line-separator, words: Unicode's line separators, value: "a\u2028b\u2029c\u0085d" }
    - { name: line-breaks, words: line breaks in a string, value: "a\nb\r\nc\n" }
    - { name: padded, words: spaces around a string, value: " a  b\t" }
    - { name: quotes, words: quotes and backslashes, value: "a \"b\" \\n 'c' \\" }
    - { name: control-characters, words: control characters, value: "a\0b\e[0m\x7f" }
    - { name: leading-bom, words: a string that begins with U+FEFF, value: "\uFEFFa\uFFFD" }
    - { name: digits, words: a string of digits, value: "007" }
    - { name: keyword-text, words: the string null, value: "null" }
    - { name: json-text, words: a string that holds JSON, value: '{"jsonrpc":"2.0","id":1,"error":{}}' }
    - { name: event-text, words: a string that looks like an event, value: "data: a\n\nevent: b" }
    - { name: marker-words, words: words that other protocols take for markers, value: "[DONE] undefined NaN [object Object] </script>" }
    - { name: template-text, words: a string with format marks, value: "a $& %s %2F+ {b} <c>&amp;" }
    - { name: date-text, words: a string that looks like a time, value: "2026-01-02T03:04:05+01:00" }
    - { name: marker-text, words: a string that looks like an encoded header, value: "=?base64?YQ==?=" }
- name: long-text
  words: long text
  via: [call, list]
  rate: 12
  chance: 15
  variants:
    - { name: text-of-5-kb, words: a string of 5 kB, value: { $text: 5000 } }
    - { name: text-of-70-kb, words: a string of 70 kB, value: { $text: 70000 } }
    - { name: text-of-300-kb, words: a string of 300 kB, value: { $text: 300000 } }
- name: integers
  words: unusual integers
  via: [call, own-tool, optional-members]
  rate: 60
  chance: 60
  value: 3
  variants:
    - { name: zero, words: the number 0, value: 0 }
    - { name: negative, words: a negative number, value: -1 }
    - { name: beyond-31-bits, words: an integer beyond 31 bits, value: 2147483648 }
    - { name: beyond-32-bits, words: an integer beyond 32 bits, value: 4294967301 }
    - { name: largest-safe-integer, words: the largest safe integer, value: 9007199254740991 }
- name: fractions
  words: fractions
  via: [call, own-tool, optional-members]
  rate: 50
  chance: 40
  variants:
    - { name: fraction, words: a fraction, value: -0.5 }
    - { name: tiny-number, words: a number with a negative exponent, value: 1.0e-7 }
    - { name: huge-number, words: a number with a large exponent, value: 1.0e+21 }
- name: weights
  words: the ends of a range from 0 to 1
  via: [call, list, optional-members]
  rate: 70
  chance: 65
  value: 0.5
  variants:
    - { name: weight-zero, words: the number 0, value: 0 }
    - { name: weight-one, words: the number 1, value: 1 }
- name: temperatures
  words: unusual temperatures
  needs: [sampling]
  via: [sampling, optional-members]
  rate: 70
  chance: 70
  value: 0.5
  variants:
    - { name: temperature-zero, words: a temperature of 0, value: 0 }
    - { name: temperature-two, words: a temperature of 2, value: 2 }
    - { name: temperature-above-one, words: a temperature of 1.25, value: 1.25 }
- name: token-limits
  words: unusual limits on tokens
  needs: [sampling]
  via: [sampling]
  value: 50
  variants:
    - { name: one-token, words: a maxTokens of 1, value: 1 }
    - { name: many-tokens, words: a maxTokens of two million, value: 2000000 }
- name: any-json
  words: JSON of any type
  via: [call, log, optional-members]
  rate: 65
  chance: 65
  variants:
    - { name: "null", words: the value null, value: null }
    - { name: json-zero, words: the number 0, value: 0 }
    - { name: json-false, words: the value false, value: false }
    - { name: json-true, words: the value true, value: true }
    - { name: json-number, words: a fraction, value: -2.5 }
    - { name: empty-array, words: an empty array, value: [] }
    - { name: empty-object, words: an empty object, value: {} }
    - { name: array, words: an array, value: [1, "1", null, [{}]] }
    - { name: nested-object, words: nested objects, value: { snake_case: 1, camelCase: { id: null, list: [] } } }
    - { name: deep-value, words: a value twelve levels deep, value: [[[[[[{ a: { b: { c: { d: { e: [1] } } } } }]]]]]] }
    - { name: error-data-like, words: an object with members that errors define and with others, without: [code-32002], value: { uri: "proctor://notes/a", name: a, reason: b, further: 1 } }
    - { name: json-empty-text, words: an empty string, value: "" }
    - { name: message-like, words: an object that looks like a message, value: { id: 1, method: ping, error: { code: 1 }, result: {}, _meta: { a: 1 } } }
- name: odd-keys
  words: awkward keys
  via: [call, own-tool, optional-members]
  chance: 45
  variants:
    - { name: constructor-key, words: the key constructor, value: constructor }
    - { name: to-string-key, words: the key toString, value: toString }
    - { name: punctuated-key, words: a key with a dot and a slash, value: "a.b/c~d" }
    - { name: non-ascii-key, words: a key with a space and letters beyond ASCII, value: "größe cm" }
    - { name: digit-key, words: a key that is a digit, value: "0" }
    - { name: type-key, words: the key type, value: type }
    - { name: properties-key, words: the key properties, value: properties }
    - { name: underscore-key, words: a key that begins with an underscore, value: _id }
    - { name: capital-key, words: a key with capitals, value: userID }
- name: content-types
  leads_on: true
  words: content other than text
  via: [call, sampling]
  rate: 60
  chance: 65
  variants:
    - { name: image, words: an image, value: image }
    - { name: audio, words: audio, value: audio }
    - { name: resource-link, words: a link to a resource, value: resource_link }
    - { name: embedded-resource, words: an embedded resource, value: resource }
    - { name: blob, words: binary contents, value: blob }
    - { name: content-list, words: content that is a list, value: array }
- name: base64
  words: unusual base64
  via: [call, content-types]
  rate: 60
  value: AA==
  variants:
    - { name: empty-base64, words: empty base64, value: "" }
    - { name: base64-symbols, words: base64 with + and /, value: AP8+/w== }
    - { name: base64-one-pad, words: base64 with one =, value: AAA= }
    - { name: base64-no-pad, words: base64 that needs no padding, value: AAAA }
    - { name: long-base64, words: base64 of 100 kB, with: [long-text], value: { $text: 100000 } }
- name: mime-types
  words: unusual media types of content
  via: [call, content-types]
  rate: 50
  variants:
    - { name: type-with-suffix, words: a media type with a suffix, value: /vnd.example.v1+xml }
    - { name: type-with-parameter, words: a media type with a parameter, value: "/x-Example; codecs=\"1\"" }
- name: uris
  words: unusual URIs
  via: [call, resource]
  rate: 60
  chance: 65
  variants:
    - { name: uri-capital, words: a URI that differs from another only in case, value: "proctor://notes/A" }
    - { name: uri-query, words: a URI with a query, value: "proctor://notes/a?name=a+b%2Fc&d" }
    - { name: uri-fragment, words: a URI with a fragment, value: "proctor://notes/a#Row" }
    - { name: uri-slash, words: a URI that ends with a slash, value: "proctor://notes/a/" }
    - { name: uri-escapes, words: a URI with escapes, value: "file:///My%20Files/100%25%c3%af.txt" }
    - { name: urn, words: a URN, value: "urn:example:Report" }
    - { name: uri-scheme, words: a URI whose scheme has a plus and a digit, value: "git+s3://user@Main:22/repo.git" }
    - { name: uri-escaped-slash, words: a URI with an escaped slash, value: "proctor://notes/a%2Fb?x=%26" }
    - { name: data-uri, words: a data URI, value: "data:text/plain;base64,QQ==" }
    - { name: uri-ip6, words: a URI with an IPv6 host, value: "db://[::1]:5432/a" }
    - { name: uri-not-normalised, words: a URI that is not in normal form, value: "https://Example.invalid:443/a/../b" }
- name: uri-templates
  words: unusual URI templates
  needs: [requests, results]
  via: [list, list-kind]
  rate: 70
  chance: 70
  value: "proctor://{n}/{id}"
  variants:
    - { name: template-operators, words: a template with operators, value: "proctor://{n}/{+path}{?query,tags*}{#part}" }
    - { name: template-port, words: a template with a variable port, value: "proctor://{host}:{port}/{n}" }
    - { name: template-scheme, words: a template that begins with a variable, value: "{scheme}://{n}{/path*}" }
    - { name: template-prefix, words: a template with a length limit, value: "proctor://{n}/{id:3}{.ext}{;a.b}" }
    - { name: template-literal, words: a template with no variable, value: "proctor://{n}" }
- name: names
  words: awkward names
  via: [own-tools]
  rate: 50
  variants:
    - { name: dotted-name, words: a name with dots and a hyphen, value: "admin.users-list.v{n}" }
    - { name: digit-name, words: a name that is a number, value: "{n}" }
    - { name: underscored-name, words: a name with a double underscore, value: "_2fa__{n}" }
    - { name: constructor-name, words: the name constructor, value: constructor }
    - { name: twin-name, words: a name that differs from another only in case, value: Add_Numbers }
    - { name: long-name, words: a name of 128 characters, value: { $text: 128 } }
- name: times
  words: the forms of a time
  revisions: 2025-06-18..
  via: [call, optional-members]
  rate: 70
  chance: 70
  value: "2026-01-02T03:04:05Z"
  variants:
    - { name: time-with-offset, words: a time with an offset, value: "2026-01-02T03:04:05-09:30" }
    - { name: time-with-fraction, words: a time with microseconds, value: "2026-01-02T03:04:05.123456Z" }
    - { name: time-utc-offset, words: a time with the offset +00:00, value: "2026-01-02T03:04:05.120+00:00" }
- name: audiences
  words: the audiences of content
  via: [call, optional-members]
  rate: 70
  value: [user]
  variants:
    - { name: both-audiences, words: both audiences, value: [assistant, user] }
    - { name: no-audience, words: an empty audience, value: [] }
- name: icon-sizes
  words: the sizes of an icon
  revisions: 2025-11-25..
  via: [own-tools, optional-members]
  rate: 70
  value: [48x48]
  variants:
    - { name: any-size, words: the size any, value: [any] }
    - { name: several-sizes, words: several sizes, value: [16x16, 1024x768] }
- name: error-codes
  words: unusual error codes
  needs: [status]
  via: [call, error]
  rate: 75
  chance: 75
  value: -32603
  variants:
    - { name: code-32602, words: error -32602, chance: 150, value: -32602 }
    - { name: code-32601, words: error -32601, revisions: ..2025-11-25, value: -32601 }
    - { name: code-32600, words: error -32600, value: -32600 }
    - { name: code-32000, words: error -32000, revisions: ..2025-11-25, value: -32000 }
    - { name: code-32001, words: error -32001, revisions: ..2025-11-25, value: -32001 }
    - { name: code-32002, words: error -32002, revisions: ..2025-11-25, value: -32002 }
    - { name: code-zero, words: error 0, value: 0 }
    - { name: code-minus-one, words: error -1, value: -1 }
    - { name: code-401, words: an error whose code is 401, value: 401 }
    - { name: code-404, words: an error whose code is 404, value: 404 }
    - { name: large-code, words: an error code of 31 bits, value: 2147483647 }
- { name: error-data, words: an error with data, needs: [status], via: [call, error], rate: 70, chance: 65 }
- name: error-status
  words: an error response with an HTTP error status
  transports: [http]
  needs: [requests]
  via: [call, error]
  chance: 35
  variants:
    - { name: status-400, words: an error response with HTTP 400, value: 400 }
    - { name: status-500, words: an error response with HTTP 500, value: 500 }
- name: request-ids
  words: unusual ids of the server's requests
  revisions: ..2025-11-25
  via: [ping]
  rate: 60
  chance: 70
  variants:
    - { name: id-zero, words: the id 0, without: [id-of-own-call], value: 0 }
    - { name: id-one, words: the id 1, without: [id-of-own-call], value: 1 }
    - { name: id-of-own-call, words: the id of the client's own call, without: [id-zero, id-one, id-digits], chance: 200, value: own }
    - { name: id-negative, words: a negative id, value: -1 }
    - { name: id-large, words: an id beyond 32 bits, value: 4294967301 }
    - { name: id-largest, words: the largest safe id, value: 9007199254740991 }
    - { name: id-digits, words: an id that is a string of digits, without: [id-of-own-call], value: "1" }
    - { name: id-digits-of-another, words: a string id that spells a number id, without: [held-callback], value: "1001" }
    - { name: id-leading-zeros, words: an id with leading zeros, value: "007" }
    - { name: id-empty, words: an empty id, value: "" }
    - { name: id-text, words: an id with spaces and letters beyond ASCII, value: " naïve/\"id\" " }
    - { name: id-constructor, words: the id constructor, value: constructor }
- name: input-keys
  words: unusual keys of input requests
  revisions: 2026-07-28..
  via: [roots, sampling]
  rate: 60
  chance: 65
  variants:
    - { name: key-zero, words: the key 0, value: "0" }
    - { name: key-empty, words: an empty key, value: "" }
    - { name: key-text, words: a key with spaces and punctuation, value: " a/b.c é " }
    - { name: key-capitals, words: a key that differs from another only in case, value: INPUT-1 }
    - { name: key-constructor, words: the key constructor, value: constructor }
    - { name: key-method, words: the key method, value: method }
- { name: state, words: a requestState, revisions: 2026-07-28.., via: [roots, sampling], rate: 70, chance: 60 }
- name: opaque-text
  words: unusual cursors, states and task ids
  via: [pages, list]
  rate: 70
  chance: 65
  value: "next-{n}"
  variants:
    - { name: empty-token, words: an empty cursor or state, value: "" }
    - { name: zero-token, words: a cursor or state that is the digit 0, value: "0" }
    - { name: digits-token, words: a cursor or state with leading zeros, value: "00{n}" }
    - { name: keyword-token, words: a cursor or state that spells null, value: "null" }
    - { name: base64-token, words: a cursor or state with reserved characters, value: "eyJwIjo{n}+/==%20&" }
    - { name: padded-token, words: a cursor or state with spaces around it, value: " é {n} " }
    - { name: json-token, words: a cursor or state that holds JSON, value: '{ "page": {n}.0, "b": "\u0041" }' }
    - { name: broken-json-token, words: a cursor or state that looks like broken JSON, value: '{"step{n}":' }
- name: page-sizes
  words: pages that are empty or longer
  with: [pages]
  via: [list]
  rate: 70
  value: 1
  variants:
    - { name: empty-page, words: an empty page, value: 0 }
    - { name: longer-page, words: a longer page, value: 3 }
- { name: many-items, words: a list with very many items, needs: [requests, results], via: [list, completion], rate: 12, chance: 30 }
- name: error-members
  words: data with the members that some errors define
  needs: [status]
  without: [code-32002]
  via: [call, error, error-data]
  chance: 35
  variants:
    - { name: error-with-uri, words: an error whose data has a uri and more, value: { uri: "proctor://notes/a", reason: locked } }
    - { name: error-with-versions, words: an error whose data has supported and more, value: { supported: [a], requested: b, reason: c } }
    - { name: error-with-status, words: an error whose data has a status, value: { status: 401, retryAfter: 0, cause: { code: 1 } } }
- { name: cuts, words: writes that are cut, rate: 22, chance: 80 }
- name: log-levels
  words: each log level
  via: [log]
  rate: 70
  chance: 75
  variants:
    - { name: level-debug, words: the level debug, value: debug }
    - { name: level-notice, words: the level notice, value: notice }
    - { name: level-warning, words: the level warning, value: warning }
    - { name: level-error, words: the level error, value: error }
    - { name: level-critical, words: the level critical, value: critical }
    - { name: level-alert, words: the level alert, value: alert }
    - { name: level-emergency, words: the level emergency, value: emergency }
- name: progress-values
  words: unusual progress
  needs: [progress, requests]
  via: [progress]
  rate: 75
  chance: 65
  variants:
    - { name: progress-zero, words: progress of 0, value: 0 }
    - { name: progress-fraction, words: progress by a fraction, value: 0.25 }
    - { name: progress-large, words: progress beyond 32 bits, value: 5000000000 }
- name: progress-total
  words: progress with a total
  needs: [progress, requests]
  via: [progress]
  rate: 75
  variants:
    - { name: total-ahead, words: a total, value: 10 }
    - { name: total-reached, words: a total that has been reached, value: 0 }
    - { name: total-fraction, words: a total that is a fraction, value: 0.5 }
- name: params-forms
  words: empty params, or only _meta
  via: [ping, roots]
  rate: 50
  variants:
    - { name: empty-params, words: empty params, value: {} }
    - { name: meta-params, words: params with only _meta, value: { _meta: { com.example/trace: "1" } } }
    - { name: zero-token-params, words: a request with the progress token 0, revisions: ..2025-11-25, without: [zero-token-params], value: { _meta: { progressToken: 0 } } }
    - { name: token-params, words: a request with a progress token, revisions: ..2025-11-25, value: { _meta: { progressToken: "progress-{n}" } } }
- name: root-names
  words: awkward roots
  needs: [roots, setup]
  via: [roots]
  rate: 60
  chance: 65
  variants:
    - { name: root-with-space, words: a root with a space, value: my app }
    - { name: root-with-percent, words: a root with a percent sign, value: a%20b 100% }
    - { name: root-with-hash, words: a root with a hash, value: "c#/issue#1" }
    - { name: root-non-ascii, words: a root with letters beyond ASCII, value: naïve 世界 }
    - { name: root-nested, words: a root inside another, value: app/src }
    - { name: root-prefix, words: a root whose name begins with another's, value: app-docs }
    - { name: root-hidden, words: a root whose name has dots, value: .hidden..old }
    - { name: root-unnamed, words: a root without a name, value: { dir: unnamed } }
    - { name: root-empty-name, words: a root with an empty name, value: { dir: empty, name: "" } }
    - { name: root-same-name, words: a root with another's name, value: { dir: twin, name: app } }

# Each field of a form has a `schema`, and `answers` that fit it.
- name: form-fields
  words: the kinds of field in a form
  revisions: 2025-06-18..
  needs: [elicitation, setup]
  via: [elicitation]
  rate: 85
  chance: 85
  value: { schema: { type: string }, answers: [green, "", "007", "naïve\n世界"] }
  variants:
    - { name: bounded-text-field, words: a text field with bounds, value: { schema: { type: string, minLength: 0, maxLength: 2 }, answers: [ab, "", "\U0001F600\U0001F600"] } }
    - { name: email-field, words: a field for an email address, value: { schema: { type: string, format: email }, answers: [a@example.com, A.b+c@Example.co.uk] } }
    - { name: uri-field, words: a field for a URI, value: { schema: { type: string, format: uri }, answers: ["https://example.com", "urn:example:a"] } }
    - { name: date-field, words: a field for a date, value: { schema: { type: string, format: date }, answers: ["2024-02-29"] } }
    - { name: time-field, words: a field for a time, value: { schema: { type: string, format: date-time }, answers: ["2026-01-02T03:04:05+01:00"] } }
    - { name: integer-field, words: an integer field, value: { schema: { type: integer }, answers: [7, 0, -1, 4294967301] } }
    - { name: bounded-integer-field, words: an integer field with bounds, value: { schema: { type: integer, minimum: -5, maximum: 0 }, answers: [-1, 0, -5] } }
    - { name: number-field, words: a number field, value: { schema: { type: number }, answers: [2, 0.5, 0] } }
    - { name: bounded-number-field, words: a number field with fractional bounds, value: { schema: { type: number, minimum: 0, maximum: 1.5 }, answers: [0.25, 0, 1.5] } }
    - { name: boolean-field, words: a boolean field, value: { schema: { type: boolean }, answers: [true, false] } }
    - { name: choice-field, words: a choice, value: { schema: { type: string, enum: [s, "1", ""] }, answers: [s, "1", ""] } }
    - { name: single-choice-field, words: a choice of one, value: { schema: { type: string, enum: [only] }, answers: [only] } }
    - { name: named-choice-field, words: a choice with enumNames, value: { schema: { type: string, enum: [s, m], enumNames: [Small, Medium] }, answers: [s, m] } }
    - { name: titled-choice-field, words: a choice with titles, revisions: 2025-11-25.., value: { schema: { type: string, oneOf: [{ const: r, title: Red }, { const: "", title: None }] }, answers: [r, ""] } }
    - { name: multiple-choice-field, words: a multiple choice, revisions: 2025-11-25.., value: { schema: { type: array, minItems: 0, maxItems: 2, items: { type: string, enum: [a, b] } }, answers: [[a], [], [b, a]] } }
    - { name: titled-multiple-choice-field, words: a multiple choice with titles, revisions: 2025-11-25.., value: { schema: { type: array, items: { anyOf: [{ const: a, title: A }, { const: b, title: B }] } }, answers: [[a], [a, b], []] } }
- { name: other-answer, words: a value at the edge of its schema, needs: [setup], via: [call, own-tool, schema-shapes], rate: 80, chance: 65 }

# Each property of a tool's schema has a `schema`, perhaps with members for the `root`, and `answers` that fit it.
- name: schema-shapes
  words: the shapes that schema generators emit
  via: [own-tools]
  rate: 85
  chance: 80
  variants:
    - { name: integer-property, words: an integer property, value: { schema: { type: integer }, answers: [3, 0, -1, 2147483648, 9007199254740991] } }
    - { name: boolean-property, words: a boolean property, value: { schema: { type: boolean }, answers: [true, false] } }
    - { name: number-property, words: a number property, value: { schema: { type: number, exclusiveMinimum: -1 }, answers: [2.5, 0, 1.0e-7] } }
    - { name: untyped-property, words: a property with no type, value: { schema: {}, answers: [{ a: 1 }, false, null, '{"a":1}'] } }
    - { name: true-property, words: a property whose schema is true, revisions: 2026-07-28.., value: { schema: true, answers: [[1], null] } }
    - { name: nullable-type, words: a list of types, value: { schema: { type: [string, "null"] }, answers: [a, null] } }
    - { name: null-first, words: a list of types that begins with null, value: { schema: { type: ["null", array], items: { type: string } }, answers: [[a], null, []] } }
    - { name: any-of-null, words: anyOf with null and a default, value: { schema: { anyOf: [{ type: integer }, { type: "null" }], default: null, title: Count }, answers: [1, null] } }
    - { name: any-of-not, words: anyOf with not, value: { schema: { anyOf: [{ not: {} }, { type: string }] }, answers: [a] } }
    - { name: one-of-const, words: oneOf with const, value: { schema: { oneOf: [{ type: string, const: a, description: A }, { const: 0 }] }, answers: [a, 0] } }
    - { name: mixed-enum, words: an enum of several types, value: { schema: { enum: [one, 1, null] }, answers: [one, 1, null] } }
    - { name: property-with-default, words: a property with a default, value: { schema: { type: integer, default: 5 }, answers: [3, 0] } }
    - { name: safe-bounds, words: the bounds of a safe integer, value: { schema: { type: integer, minimum: -9007199254740991, maximum: 9007199254740991 }, answers: [3, 9007199254740991] } }
    - { name: unsigned-format, words: the format uint64, value: { schema: { type: integer, format: uint64, minimum: 0 }, answers: [3, 0, 4294967301] } }
    - { name: double-format, words: the format double, value: { schema: { type: number, format: double }, answers: [0.1] } }
    - { name: time-format, words: the format date-time, value: { schema: { type: string, format: date-time }, answers: ["2026-01-02T03:04:05Z", "2026-01-02T03:04:05.123456+01:00"] } }
    - { name: unknown-format, words: a format that JSON Schema does not define, value: { schema: { type: string, format: emoji }, answers: ["\U0001F600"] } }
    - { name: unknown-keyword, words: a keyword that JSON Schema does not define, value: { schema: { type: string, x-unit: cm, nullable: true, examples: [a] }, answers: [a] } }
    - { name: lookahead-pattern, words: a pattern with a lookahead, value: { schema: { type: string, pattern: '^(?!\.)[a-z.]+$' }, answers: [a.b] } }
    - { name: unicode-pattern, words: a pattern with a Unicode class, value: { schema: { type: string, pattern: '^\p{L}+$' }, answers: [naïve] } }
    - { name: length-limit, words: a limit on a string's length, value: { schema: { type: string, maxLength: 2 }, answers: [ab, "\U0001F600\U0001F600"] } }
    - { name: open-list, words: an array with no items, value: { schema: { type: array }, answers: [[1, a], []] } }
    - { name: record, words: a record, value: { schema: { type: object, propertyNames: { type: string }, additionalProperties: { type: number } }, answers: [{ a: 1 }, {}, { constructor: 0, "": 1 }] } }
    - { name: nested-schema, words: a closed object inside another, value: { schema: { type: object, properties: { id: { type: string }, unset: { type: string, default: a } }, required: [], additionalProperties: false }, answers: [{ id: "1" }, {}] } }
    - { name: ref-to-defs, words: a $ref into $defs, value: { schema: { $ref: "#/$defs/Place", description: Where }, root: { $defs: { Place: { type: object, title: Place, properties: { town: { type: string } } } } }, answers: [{ town: Oslo }] } }
    - { name: ref-to-definitions, words: a $ref into definitions, value: { schema: { $ref: "#/definitions/__schema0" }, root: { definitions: { __schema0: { type: string } } }, answers: [a] } }
    - { name: ref-by-path, words: a $ref to another property, value: { schema: { $ref: "#/properties/reused" }, root: { properties: { reused: { type: integer } } }, answers: [1] } }
    - { name: recursive-ref, words: a recursive schema, value: { schema: { $ref: "#/$defs/node" }, root: { $defs: { node: { type: object, properties: { children: { type: array, items: { $ref: "#/$defs/node" } } } } } }, answers: [{ children: [{}] }] } }
    - { name: ref-to-root, words: a $ref to the root, value: { schema: { type: array, items: { $ref: "#" } }, answers: [[]] } }
    - { name: prefix-items, words: a tuple with prefixItems, revisions: 2025-11-25.., without: [draft-07], value: { schema: { type: array, prefixItems: [{ type: string }, { type: number }], items: false }, answers: [[a, 1]] } }
- name: schema-roots
  words: the roots that schema generators emit
  via: [own-tools]
  rate: 70
  variants:
    - { name: closed-schema, words: a schema with additionalProperties false, value: { additionalProperties: false } }
    - { name: open-schema, words: a schema with additionalProperties true, value: { additionalProperties: true, title: Arguments } }
    - { name: draft-2020-12, words: a schema that names 2020-12, revisions: 2025-11-25.., value: { $schema: "https://json-schema.org/draft/2020-12/schema" } }
    - { name: draft-07, words: a schema that names draft-07, without: [prefix-items], value: { $schema: "http://json-schema.org/draft-07/schema#" } }
    - { name: schema-id, words: a schema with an $id, value: { $id: "urn:example:schema:{n}" } }
    - { name: wrapped-result, words: a schema with a keyword of its own, value: { x-fastmcp-wrap-result: false, description: Fields } }
- { name: required-property, words: a required property, via: [own-tools], rate: 60 }
- { name: left-out, words: an optional property that is left out, needs: [results], via: [call, own-tool], rate: 50, chance: 25 }
- { name: output-schema, words: an output schema, revisions: 2025-06-18.., via: [own-tools], rate: 70, chance: 65 }
- { name: output-of-any-type, words: an output that is no object, revisions: 2026-07-28.., via: [own-tools, output-schema], chance: 30 }
- { name: structured-content, words: structured content without a schema, revisions: 2025-06-18.., needs: [results], via: [call] }
- { name: not-an-error, words: isError false, needs: [results], via: [call], chance: 25 }
- name: mirrored
  leads_on: true
  words: an argument that is mirrored in a header
  revisions: 2026-07-28..
  transports: [http]
  needs: [results]
  without: [pages]
  via: [own-tools]
  rate: 65
  chance: 60
  variants:
    - { name: mirrored-argument, words: an argument that is mirrored in a header, value: "Region{n}" }
    - { name: mirrored-odd-name, words: a mirrored header with an unusual name, value: "a!#%&'*+-.^_`|~{n}" }
- { name: nested-mirror, words: a mirrored argument inside an object, revisions: 2026-07-28.., transports: [http], needs: [results], without: [pages], via: [own-tools, mirrored], chance: 30 }
- { name: handshake-members, words: optional members in the handshake, via: [optional-members], chance: 60 }
