title: A JSON reply is understood whatever the parameters and the case of its media type
since: 2
transports: [http]
server:
  headers: { json: { content-type: 'Application/JSON;charset="UTF-8"; profile=example' } }
steps:
  - do: connect
    rule: http/reads-media-types
  - do: call
    rule: http/reads-media-types
