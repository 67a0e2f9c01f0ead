# The duty to accept it is worded for servers of earlier revisions, so either outcome passes. The snapshot shows which.
title: A result that wrongly lacks its resultType ends the call, as a success or as an error
revisions: 2026-07-28..
breaks: it leaves out resultType
steps:
  - do: call
    as: call
  - reply: { result: { resultType: $absent } }
  - await: call
    returns: { $either: [{ ok: $present }, { error: $present }] }
