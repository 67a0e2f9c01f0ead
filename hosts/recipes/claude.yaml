# yaml-language-server: $schema=../../schemas/host.schema.json
name: claude
install: npm install --global @anthropic-ai/claude-code
command:
  - claude
  - --strict-mcp-config
  - --mcp-config={config}
  - --no-session-persistence
  - --allowedTools=mcp__proctor,mcp__proctor_1,mcp__proctor_2,mcp__proctor_3,mcp__proctor_4,mcp__proctor_5,mcp__proctor_6,mcp__proctor_7,mcp__proctor_8
  - --print
  - "{prompt}"
version: [claude, --version]
prompts: { command: [claude, --strict-mcp-config, "--mcp-config={config}", --no-session-persistence, --allowedTools=mcp__proctor, --print, /mcp__proctor__greeting] }
env:
  ANTHROPIC_BASE_URL: "{model}"
  ANTHROPIC_API_KEY: unused
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1"
  # Otherwise it gives the model only the tools' names, until the model searches for them.
  ENABLE_TOOL_SEARCH: "false"
