title: The code and data of an error that comes with HTTP 400 reach the application
since: 3
transports: [http]
after: [error-status]
client: { errors: true }
steps:
  - do: call
    as: call
  - reply: { status: 400, error: { code: -32602, message: The region is unknown, data: { regions: [north] } } }
  - await: call
    returns: { error: { code: -32602, data: { regions: [north] } } }
    rule: jsonrpc/error-code-and-data-reach-application
