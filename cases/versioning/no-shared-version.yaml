title: -32022 with no version in common reaches the application as an error
revisions: 2026-07-28..
steps:
  - do: call
    as: call
  - reply:
      status: 400
      error:
        code: -32022
        message: Unsupported protocol version
        data: { supported: ["2099-01-01"], requested: "2026-07-28" }
  - await: call
    returns: { error: $present }
    rule: versioning/report-no-shared-version
