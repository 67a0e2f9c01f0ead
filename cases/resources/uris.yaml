title: A resource is asked for as the server spelt its URI
since: 2
server:
  resources:
    - { uri: "db://Main/Users?name=a+b%2Fc#Row", name: row }
    - { uri: "file:///My%20Files/100%25.txt", name: file }
    - { uri: "urn:example:Report", name: report }
steps:
  - do: { request: { method: resources/read, params: { uri: "db://Main/Users?name=a+b%2Fc#Row" } } }
    as: row
    rule: resources/uri-sent-unchanged
  - expect: { method: resources/read, params: { uri: "db://Main/Users?name=a+b%2Fc#Row" } }
    rule: resources/uri-sent-unchanged
  - reply: {}
  - await: row
  - do: { request: { method: resources/read, params: { uri: "file:///My%20Files/100%25.txt" } } }
    as: file
    rule: resources/uri-sent-unchanged
  - expect: { method: resources/read, params: { uri: "file:///My%20Files/100%25.txt" } }
    rule: resources/uri-sent-unchanged
  - reply: {}
  - await: file
  - do: { request: { method: resources/read, params: { uri: "urn:example:Report" } } }
    as: report
    rule: resources/uri-sent-unchanged
  - expect: { method: resources/read, params: { uri: "urn:example:Report" } }
    rule: resources/uri-sent-unchanged
