<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="mcp-proctor" tests="4" skipped="0" failures="0" errors="0">
    <testsuite name="reference" tests="4" skipped="0" errors="0" failures="0">
        <properties>
            <property name="version" value="0.1.0"/>
            <property name="roots given as" value="uri"/>
            <property name="changes announced by" value="library"/>
        </properties>
        <testcase name="the test is carried out" classname="mcp-proctor"/>
        <testcase name="snapshots and baseline match" classname="mcp-proctor"/>
        <testcase name="auth/code-flow (http 2025-11-25)" classname="auth"/>
        <testcase name="roots/unsupported (http 2025-11-25)" classname="roots">
            <system-out>warn roots/unsupported-is-32601: it has no roots, and refused with -32600 instead of -32601
  sent: {&quot;jsonrpc&quot;:&quot;2.0&quot;,&quot;id&quot;:1001,&quot;error&quot;:{&quot;code&quot;:-32600,&quot;message&quot;:&quot;no&quot;}}
  expected: A client without roots answers `roots/list` with error -32601.
  see: https://modelcontextprotocol.io/specification/2025-11-25/client/roots#error-handling</system-out>
        </testcase>
    </testsuite>
</testsuites>
