# yaml-language-server: $schema=../../schemas/host.schema.json
name: qwen
install: npm install --global @qwen-code/qwen-code
command: [qwen, --auth-type, openai, --yolo, --mcp-config, "{config}", --prompt, "{prompt}"]
version: [qwen, --version]
turns:
  protocol: acp
  # Without the variable, it answers the first prompt before it has its servers' tools.
  command: [env, QWEN_CODE_LEGACY_MCP_BLOCKING=1, qwen, --auth-type, openai, --yolo, --mcp-config, "{config}", --acp]
prompts: { command: [qwen, --auth-type, openai, --yolo, --mcp-config, "{config}", --prompt, /greeting] }
env:
  OPENAI_BASE_URL: "{model}/v1"
  OPENAI_API_KEY: unused
  OPENAI_MODEL: proctor
  QWEN_CODE_NO_RELAUNCH: "true"
  NODE_COMPILE_CACHE: "{cache}"
server:
  stdio: { command: "{server}" }
  # Qwen Code takes `url` to mean HTTP+SSE.
  http: { httpUrl: "{url}" }
  sse: { url: "{url}" }
files:
  "{home}/.qwen/settings.json":
    general: { enableAutoUpdate: false }
    privacy: { usageStatisticsEnabled: false }
    telemetry: { enabled: false }
    model: { generationConfig: { modalities: { image: true } } }
    memory: { enableManagedAutoMemory: false }
