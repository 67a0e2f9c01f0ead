title: The answer to a registration needs little more than an id
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  registration:
    client_name: $absent
    grant_types: $absent
    response_types: $absent
    application_type: $absent
steps:
  - reach: result
    rule: auth/optional-members
