# What happens in a conversation, and in which order. The code in generate/ writes the steps for each.

# Moves. `chance` is the weight of each against the others. A failing move is tried as each one before it.

- { name: call, words: a call, needs: [calls], rate: 85, chance: 100, carrier: true }
- { name: ping, words: a ping, revisions: ..2025-11-25, chance: 30, carrier: true, kind: question }
- { name: roots, words: a request for roots, needs: [roots], chance: 50, carrier: true, kind: question }
- { name: sampling, words: a sampling request, needs: [sampling], rate: 50, chance: 70, carrier: true, kind: question }
- { name: elicitation, words: an elicitation, revisions: 2025-06-18.., needs: [elicitation], rate: 50, chance: 80, carrier: true, kind: question }
- { name: state-only, words: a round trip with only a state, revisions: 2026-07-28.., chance: 40, carrier: true, kind: question }
- { name: unknown-method, words: a request that no revision defines, revisions: ..2025-11-25, chance: 15 }
- { name: list, words: a listing, needs: [requests, results], rate: 55, chance: 80, carrier: true, kind: listing }
- { name: log, words: a log message, chance: 50 }
- { name: progress, words: progress, needs: [progress, requests], chance: 70 }
- { name: unknown-notification, words: a notification that no revision defines, chance: 15 }
- { name: early-answer, words: an answer to one call while others stay open, needs: [requests], via: [call, overlap], chance: 40, carrier: true }
- { name: roots-change, words: a change of roots, needs: [roots.change, requests, setup], chance: 50, carrier: true, kind: question }
- { name: roots-fail, words: a roots callback that fails, revisions: ..2025-11-25, needs: [roots.break, requests], chance: 8 }
- { name: list-change, words: a list that changes, needs: [requests, results, session], chance: 60, kind: listing }
- { name: resource-update, words: an update to a resource, needs: [requests, results, notifications, session], chance: 40 }
- { name: subscription-end, words: a subscription that ends, revisions: 2026-07-28.., needs: [subscriptions, requests], chance: 30 }
- { name: subscription-refused, words: a subscription that is refused, revisions: 2026-07-28.., needs: [subscriptions, requests], rate: 20, chance: 15 }
- { name: completion, words: a completion, needs: [requests, results], chance: 25 }
- { name: together, words: calls that are made at the same time, needs: [overlap, requests, results], without: [authorization], chance: 25 }
- { name: own-ping, words: a ping from the application, revisions: ..2025-11-25, needs: [requests], chance: 10 }
- { name: set-level, words: a log level, revisions: ..2025-11-25, needs: [requests], chance: 10 }
- { name: held-callback, words: a callback that takes its time, needs: [callbacks, sampling, requests], chance: 50, kind: question }
- { name: timeout, words: a call that times out, needs: [timeout, requests], rate: 20, chance: 20 }
- { name: resume, words: a call's stream that ends and is resumed, needs: [requests], with: [event-ids], without: [tokens-expire], rate: 60, chance: 70 }
- { name: get-stream-ends, words: a GET stream that ends, revisions: ..2025-11-25, transports: [http], needs: [requests, session], without: [no-get], chance: 35 }
- { name: session-expiry, words: a session that expires, revisions: ..2025-11-25, transports: [http], needs: [requests], without: [no-session], rate: 20, chance: 25 }
- { name: tokens-expire, words: tokens that run out between requests, needs: [requests, session], with: [authorization], without: [machine-grant, no-refresh-token, refresh-refused, token-life], rate: 60, chance: 60 }
- { name: own-task, words: a request that the client runs as a task, revisions: 2025-11-25, needs: [tasks.receiver, sampling, requests], chance: 40 }
- { name: skill, words: a skill that is loaded, revisions: 2026-07-28.., needs: [skills, skills.read, requests, results], rate: 25, chance: 40 }
- { name: events, words: a subscription to events, revisions: 2026-07-28.., needs: [events, requests, results], without: [authorization], rate: 25, chance: 40 }
- { name: second-client, words: a second client, needs: [clients, roots], without: [authorization, handshake, version-probe], rate: 10, chance: 20 }
- { name: server-leaves, words: a server that goes away, transports: [stdio, sse], needs: [requests], rate: 15, chance: 15 }
- { name: close, words: an application that closes its client, needs: [requests], rate: 15, chance: 12 }

# How a call ends, if not with a result.

- { name: error, words: an error response, needs: [status], via: [call], chance: 70 }
- { name: tool-error, words: a result with isError, needs: [results], via: [call], chance: 40 }
- { name: cancel, words: a call that the application cancels, needs: [cancel, requests], via: [call], chance: 60 }
- name: http-error
  words: an HTTP error without a message
  transports: [http]
  needs: [requests]
  via: [call]
  chance: 50
  value: { status: 500 }
  variants:
    - { name: error-page, words: a 503 with a page of HTML, value: { status: 503, headers: { content-type: text/html }, body: <h1>Service Unavailable</h1> } }
    - { name: error-text, words: a 502 with text, value: { status: 502, headers: { content-type: text/plain }, body: Bad Gateway } }
    - { name: error-json, words: a 429 with JSON that is no message, value: { status: 429, headers: { content-type: application/json, retry-after: "0" }, body: '{"error":"slow down"}' } }
    - { name: error-400, words: an empty 400, value: { status: 400, headers: { content-type: application/json } } }
    - { name: error-null, words: a 500 whose body is null, value: { status: 500, headers: { content-type: application/json }, body: "null" } }
    - { name: error-524, words: a gateway's own status, value: { status: 524 } }
- { name: lost-stream, words: a call whose stream ends before its answer, transports: [http], needs: [requests], via: [call], chance: 40 }
- { name: answer-while-down, words: an answer that is ready before its stream is resumed, needs: [requests, results], with: [priming], via: [call], chance: 50 }

# Calls

- { name: overlap, words: a request while a call is open, needs: [overlap, requests], via: [call], rate: 55, chance: 75, carrier: true }
- { name: older-call, words: an older one of the open calls, via: [call, overlap, ping, roots], needs: [overlap], rate: 70, carrier: true }
- { name: oldest-first, words: answers in the order of their calls, via: [call, overlap], needs: [overlap], rate: 70 }
- { name: own-tool, words: a tool with a schema of its own, needs: [results], via: [call], rate: 55, chance: 90 }
- { name: prompt, words: a prompt, needs: [results], via: [call], chance: 50 }
- { name: non-ascii-prompt, words: a prompt whose name is not ASCII, needs: [results], via: [call, prompt], chance: 20 }
- { name: resource, words: a resource, needs: [results], via: [call], chance: 60, kind: read }
- { name: same-again, words: the same request as before, needs: [results], via: [call, resource], chance: 40, kind: read }
- { name: no-arguments, words: a call without arguments, needs: [results], via: [call, own-tool], chance: 25 }
- { name: unlisted, words: a call of a tool that has not been listed, needs: [results], via: [call, own-tool], chance: 20, carrier: true }
- { name: own-meta, words: the application's own _meta, needs: [results], via: [call], chance: 30 }
- { name: asks-for-progress, words: a call that asks for progress, needs: [progress, requests], via: [call], chance: 35 }
- { name: time-limit, words: a call with a time limit, needs: [timeout, requests], via: [call], chance: 30 }
- { name: progress-of-another, words: progress of one call after the end of another, needs: [progress, requests, overlap], via: [call, overlap, asks-for-progress], rate: 60, chance: 60 }
- { name: url-required, words: an error that asks the user to visit URLs, revisions: 2025-11-25, needs: [elicitation.url, errors, setup, results], via: [call, error], rate: 20, chance: 10 }
- { name: late-cancel, words: a cancellation after the result, needs: [cancel, requests, results], via: [call], chance: 15 }
- name: cached-read
  leads_on: true
  words: a resource that may be cached
  revisions: 2026-07-28..
  needs: [results]
  via: [call, resource]
  rate: 70
  variants:
    - { name: fresh-read, words: a resource that stays fresh, value: { ttlMs: 60000 } }
    - { name: public-read, words: a resource that anyone may cache, value: { ttlMs: 4294967301, cacheScope: public } }
    - { name: stale-read, words: a resource that is stale after a millisecond, value: { ttlMs: 1 } }
- { name: get-stream-returns, words: a GET stream that comes back, needs: [requests, session], with: [event-ids], without: [no-get], via: [get-stream-ends], rate: 85, chance: 80 }
- { name: streams-together, words: two streams that end at once, needs: [requests, overlap], with: [event-ids], via: [resume, call, overlap], rate: 70, chance: 70 }
- { name: abrupt, words: a connection that dies in the middle of a message, needs: [requests], via: [call, lost-stream, server-leaves], rate: 60 }

# The server's requests and notifications

- { name: several-requests, words: several requests at once, without: [tokens-expire], via: [ping, roots, sampling], chance: 40, carrier: true }
# Its one revision gets few conversations.
- { name: batch, words: a batch, revisions: 2025-03-26, via: [ping], rate: 70, chance: 50 }
- { name: outside-a-call, words: a message outside any call, revisions: ..2025-11-25, needs: [session], without: [no-get], via: [ping], chance: 35 }
- { name: during-callback, words: more while a callback is working, needs: [callbacks, requests], via: [held-callback, call, ping, overlap], rate: 80, chance: 75 }
- { name: cancelled-callback, words: a cancellation while a callback is working, needs: [callbacks, cancel, requests], via: [held-callback], rate: 60, chance: 45 }
- { name: sampling-tools, words: a sampling request with tools, revisions: 2025-11-25.., needs: [sampling.tools, setup], via: [sampling] }
- { name: tool-history, words: earlier tool use in a sampling request, revisions: 2025-11-25.., needs: [sampling.tools, setup], via: [sampling, sampling-tools], rate: 70 }
- { name: tool-use, words: a sampling result that uses tools, revisions: 2025-11-25.., needs: [sampling.tools, setup], via: [sampling], chance: 30 }
- name: tool-choice
  words: a toolChoice
  revisions: 2025-11-25..
  needs: [sampling.tools, setup]
  via: [sampling, sampling-tools]
  rate: 70
  variants:
    - { name: tool-choice-auto, words: the toolChoice auto, value: { mode: auto } }
    - { name: tool-choice-empty, words: a toolChoice without a mode, value: {} }
    - { name: tool-choice-none, words: the toolChoice none, without: [tool-use], value: { mode: none } }
    - { name: tool-choice-required, words: the toolChoice required, with: [tool-use], value: { mode: required } }
- name: sampling-refusal
  words: a sampling callback that gives no result
  revisions: ..2025-11-25
  needs: [sampling, setup]
  via: [sampling]
  chance: 20
  variants:
    - { name: user-rejects, words: a user who refuses sampling, value: reject }
    - { name: sampling-fails, words: a sampling callback that fails, value: fail }
- { name: url-mode, words: an elicitation in URL mode, revisions: 2025-11-25.., needs: [elicitation.url, setup], via: [elicitation], chance: 30 }
- name: form-refusal
  words: a form that is not accepted
  revisions: 2025-06-18..
  needs: [elicitation, setup]
  via: [elicitation]
  chance: 25
  variants:
    - { name: user-declines, words: a user who declines a form, value: decline }
    - { name: user-dismisses, words: a user who dismisses a form, value: cancel }
- { name: form-defaults, words: a field with a default, revisions: 2025-11-25.., needs: [elicitation, setup], via: [elicitation, form-fields], rate: 60 }
- { name: filled-defaults, words: a library that fills in defaults, revisions: 2025-11-25.., needs: [elicitation.defaults, setup], via: [elicitation], rate: 60, chance: 70 }
- { name: blank-field, words: a field that is left blank, revisions: 2025-06-18.., needs: [elicitation, setup], via: [elicitation, form-fields], rate: 60, chance: 40 }
- { name: required-field, words: a required field, revisions: 2025-06-18.., needs: [elicitation, setup], via: [elicitation, form-fields] }
- { name: announced, words: roots with listChanged, needs: [roots.change, setup, session], via: [roots-change], rate: 70, chance: 80 }

# Lists and subscriptions

- name: list-kind
  leads_on: true
  words: other lists than that of tools
  needs: [requests, results]
  via: [list]
  rate: 80
  chance: 65
  variants:
    - { name: prompts, words: the list of prompts, value: 1 }
    - { name: resources, words: the list of resources, value: 2 }
    - { name: templates, words: the list of resource templates, value: 3 }
- { name: own-tools, words: further tools in the list, chance: 30 }
- { name: pages, words: lists in pages, via: [list], chance: 70 }
- { name: from-cursor, words: a listing from a cursor, needs: [requests, results], with: [pages], via: [list], rate: 60, chance: 40 }
- { name: lists-together, words: two listings at once, needs: [requests, results, overlap], via: [list, pages], chance: 30 }
- { name: listens-together, words: two subscriptions that are acknowledged in reverse, revisions: 2026-07-28.., needs: [subscriptions, requests, overlap], via: [subscription-end], chance: 25 }
- { name: update-overtakes-read, words: an update while its resource is being read, revisions: 2026-07-28.., needs: [subscriptions, requests, results, notifications], via: [resource-update], chance: 40, kind: read }
- { name: unannounced, words: a change that is not announced, revisions: 2026-07-28.., needs: [requests, results], without: [cached-lists], via: [list-change], chance: 30 }
- { name: expiring-list, words: a list that is used while it is fresh and then again, revisions: 2026-07-28.., needs: [requests, results], with: [unannounced], via: [list-change], rate: 70, chance: 40 }
- { name: wider-filter, words: a subscription to more than is granted, revisions: 2026-07-28.., needs: [subscriptions, requests], via: [subscription-end] }
- { name: broad-filter, words: a subscription to several kinds of notification, revisions: 2026-07-28.., needs: [subscriptions, requests], via: [subscription-end, list-change], chance: 35 }
- { name: second-subscription, words: a further subscription, revisions: 2026-07-28.., needs: [subscriptions, requests], via: [subscription-end, list-change], chance: 30 }
- { name: unsubscribe, words: a subscription that the application ends, needs: [cancel, requests, notifications], via: [subscription-end, resource-update], rate: 60 }
- { name: sub-resource, words: an update below the subscribed URI, needs: [requests, results, notifications, session], via: [resource-update], chance: 30 }

# Tasks

- { name: task, words: a call that becomes a task, revisions: 2025-11-25.., needs: [tasks, results], via: [call, own-tool], rate: 35, chance: 55 }
- { name: task-optional, words: a tool that may run as a task, revisions: 2025-11-25, needs: [tasks, results], via: [call, own-tool, task] }
- { name: task-working, words: a task that is still working, revisions: 2025-11-25.., needs: [tasks, results], via: [call, own-tool, task], rate: 70 }
- { name: tasks-together, words: two tasks at once, revisions: 2026-07-28.., needs: [tasks, results, overlap], via: [call, task, overlap], rate: 60, chance: 70 }
- { name: task-ready, words: a task that is complete at once, revisions: 2025-11-25.., needs: [tasks, results], via: [call, own-tool, task], chance: 20 }
- name: poll-intervals
  words: other intervals between polls
  revisions: 2025-11-25..
  needs: [tasks, results]
  via: [call, own-tool, task]
  value: 5
  variants:
    - { name: poll-at-once, words: a poll interval of 0, value: 0 }
    - { name: poll-later, words: a poll interval of 40 ms, value: 40 }
- { name: task-input, words: a task that needs input, revisions: 2026-07-28.., needs: [tasks, results, elicitation], via: [call, task], rate: 70 }
- name: task-end
  leads_on: true
  words: a task that does not complete
  revisions: 2025-11-25..
  needs: [tasks, results]
  via: [call, own-tool, task]
  rate: 60
  chance: 40
  variants:
    - { name: task-fails, words: a task that fails, revisions: 2026-07-28.., value: failed }
    - { name: task-is-cancelled, words: a task that the server cancels, revisions: 2026-07-28.., value: cancelled }
    - { name: task-sleeps, words: a task with a poll interval of weeks, revisions: 2026-07-28.., needs: [cancel], value: sleeping }
    - { name: task-abandoned, words: a task that the application cancels, needs: [cancel], value: abandoned }
- name: task-operation
  words: what the server does with the client's task
  revisions: 2025-11-25
  needs: [tasks.receiver, sampling, requests]
  via: [own-task]
  rate: 90
  chance: 80
  variants:
    - { name: task-listed, words: a listing of the client's tasks, value: list }
    - { name: task-cancelled, words: a cancellation of the client's task, value: cancel }
    - { name: task-cancelled-late, words: a cancellation of a task that has ended, value: late-cancel }
    - { name: task-result-early, words: a request for a task's result before its end, value: early }

# Skills, Events and Apps

- name: skill-metadata
  words: further front matter of a skill
  revisions: 2026-07-28..
  needs: [skills, skills.read]
  via: [skill]
  rate: 70
  variants:
    - name: skill-with-metadata
      words: a skill with metadata
      value: { yaml: "metadata:\n  version: \"1.10\"\n  com.example/owner: 'naïve: #1, it''s' # ours\n", members: { metadata: { version: "1.10", com.example/owner: "naïve: #1, it's" } } }
    - name: skill-with-dashes
      words: three dashes inside the front matter
      value: { yaml: "license: MIT --- or not\ncompatibility: \"---\"\n", members: { license: MIT --- or not, compatibility: "---" } }
    - name: skill-with-scalars
      words: front matter that is no text
      value: { yaml: "hidden: false\norder: 0\ntags:\n- b\n- a\n", members: { hidden: false, order: 0, tags: [b, a] } }
    - name: skill-with-flow-style
      words: front matter with brackets and braces
      value: { yaml: "license: ''\nmetadata: {a: b, c: 'd, e'}\ntags: []\n", members: { license: "", metadata: { a: b, c: "d, e" }, tags: [] } }
    - name: skill-with-blocks
      words: front matter with text over several lines
      value: { yaml: "license: |\n  One\n    two\ncompatibility: >-\n  Three\n  four\n\n  five\n", members: { license: "One\n  two\n", compatibility: "Three four\nfive" } }
    - name: skill-with-crlf
      words: a SKILL.md with CRLF line ends
      value: { yaml: "license: MIT\n", members: { license: MIT }, lineEnd: "\r\n" }
- name: skill-paths
  words: unusual paths of a skill's files
  revisions: 2026-07-28..
  needs: [skills, skills.read]
  via: [skill, skill-file]
  value: references/a.txt
  variants:
    - { name: path-with-dots, words: a file with two dots in its name, value: "notes/v1..v2.diff" }
    - { name: hidden-path, words: a file whose name begins with a dot, value: .config/.env.example }
    - { name: path-with-capitals, words: a deep path with capitals, value: Assets/Forms/2026/README }
    - { name: path-like-skill-file, words: a file whose name ends in SKILL.md, value: templates/NEW-SKILL.md }
- { name: unlisted-skill, words: a skill that is not listed, revisions: 2026-07-28.., needs: [skills, skills.read], via: [skill], chance: 30 }
- name: skill-directory
  words: an unusual URI of a skill
  revisions: 2026-07-28..
  needs: [skills, skills.read]
  via: [skill]
  rate: 60
  value: skill://notes-{n}
  variants:
    - { name: prefixed-skill, words: a skill below a prefix, value: "skill://acme/billing/notes-{n}" }
    - { name: skill-of-other-scheme, words: a skill under another URI scheme, value: "github://acme/repo/skills/notes-{n}" }
- { name: skill-file, words: a supporting file of a skill, revisions: 2026-07-28.., needs: [skills, skills.read], via: [skill], rate: 70, chance: 70 }
- { name: binary-skill-file, words: a skill's file that is no text, revisions: 2026-07-28.., needs: [skills, skills.read], via: [skill, skill-file], chance: 30 }
- { name: pushed-events, words: events by push, revisions: 2026-07-28.., needs: [events], via: [events], rate: 60 }
# Each is longer than a run takes, so that no timer of the client's runs out.
- name: event-intervals
  words: very long intervals between events
  revisions: 2026-07-28..
  needs: [events]
  via: [events]
  value: 600000
  variants:
    - { name: interval-of-weeks, words: an interval beyond 31 bits, value: 2147483648 }
    - { name: interval-of-days, words: an interval of ten days, value: 864000000 }
- { name: later-events, words: further events of an earlier subscription, revisions: 2026-07-28.., needs: [events], with: [pushed-events], via: [events], rate: 60 }
- { name: events-cancelled, words: one of two subscriptions to events that is ended, revisions: 2026-07-28.., needs: [events, cancel], with: [pushed-events], via: [events, later-events], rate: 60 }
- { name: counted-event-ids, words: event ids that count from 0 in each subscription, revisions: 2026-07-28.., needs: [events], via: [events] }
- { name: event-arguments, words: arguments of a subscription to events, revisions: 2026-07-28.., needs: [events], via: [events], rate: 60 }
- { name: stored-cursor, words: a subscription to events from a stored cursor, revisions: 2026-07-28.., needs: [events], via: [events], chance: 30 }
- { name: event-heartbeat, words: a heartbeat between events, revisions: 2026-07-28.., needs: [events], via: [events, pushed-events], chance: 40 }
- { name: event-error, words: an upstream error between events, revisions: 2026-07-28.., needs: [events], via: [events, pushed-events], chance: 40 }
- { name: tool-page, words: a tool that has a page, revisions: 2025-06-18.., needs: [results], via: [call, own-tool], rate: 20, chance: 30 }
