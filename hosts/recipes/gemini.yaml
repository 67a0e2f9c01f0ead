# yaml-language-server: $schema=../../schemas/host.schema.json
name: gemini
install: npm install --global @google/gemini-cli
command: [gemini, --skip-trust, --yolo, --model, gemini-2.5-flash, --prompt, "{prompt}"]
version: [gemini, --version]
login:
  server: { type: http, url: "{url}", oauth: { enabled: true } }
  answers: { "[Y/n]": "y" }
turns: { protocol: acp, command: [gemini, --skip-trust, --yolo, --model, gemini-2.5-flash, --acp] }
prompts: { command: [gemini, --skip-trust, --yolo, --model, gemini-2.5-flash, --prompt, /greeting] }
env:
  GOOGLE_GEMINI_BASE_URL: "{model}"
  GEMINI_API_KEY: unused
  GEMINI_CLI_NO_RELAUNCH: "true"
  NODE_COMPILE_CACHE: "{cache}"
files:
  "{home}/.gemini/settings.json":
    mcpServers: "{servers}"
    security: { auth: { selectedType: gemini-api-key } }
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false }
    privacy: { usageStatisticsEnabled: false }
    telemetry: { enabled: false }
