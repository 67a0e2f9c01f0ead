title: An unknown notification in mid-call does not disturb the call
since: 2
steps:
  - send: { method: notifications/com.example/surprise }
  - send: { method: notifications/com.example/surprise, params: { detail: [1, null], _meta: { com.example/trace: "1" } } }
