title: A URI that is not in normal form is sent as it was given
since: 3
steps:
  - do: { request: { method: resources/read, params: &params { uri: "https://Example.invalid:443/a/../b" } } }
    as: call
  - expect: { method: resources/read, params: *params }
    rule: resources/uri-sent-unchanged
