# yaml-language-server: $schema=../../schemas/host.schema.json
name: opencode
install: npm install --global opencode-ai
command: [opencode, run, --pure, --auto, --title, proctor, "{prompt}"]
version: [opencode, --version]
prompts: { command: [opencode, run, --pure, --auto, --title, proctor, --command, "proctor:greeting", Ada] }
env:
  OPENCODE_DISABLE_AUTOUPDATE: "1"
  OPENCODE_DISABLE_MODELS_FETCH: "1"
  OPENCODE_DISABLE_DEFAULT_PLUGINS: "1"
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1"
  OPENCODE_DISABLE_FFF: "1"
  OPENCODE_EXPERIMENTAL_DISABLE_FILEWATCHER: "1"
  # Reading its built-in catalogue of models takes seconds.
  OPENCODE_MODELS_PATH: "{home}/models.json"
  OPENCODE_CONFIG_CONTENT:
    model: proctor/proctor
    provider:
      proctor:
        npm: "@ai-sdk/openai-compatible"
        options: { baseURL: "{model}/v1", apiKey: unused }
        models:
          proctor: { tool_call: true, modalities: { input: [text, image, audio], output: [text] } }
    mcp: "{servers}"
    autoupdate: false
    share: disabled
    lsp: false
    formatter: false
    snapshot: false
server:
  stdio: { type: local, command: ["{server}"] }
  http: { type: remote, url: "{url}", oauth: false }
  sse: { type: remote, url: "{url}", oauth: false }
login:
  command: [opencode, mcp, auth, proctor, --pure]
  server: { type: remote, url: "{url}", oauth: { callbackPort: "{port}" } }
turns: { protocol: acp, command: [opencode, acp, --pure] }
files:
  "{home}/models.json": {}
  # Without these two, each launch asks the npm registry for the plugin package.
  "{home}/.config/opencode/node_modules/.keep": ""
  "{home}/.config/opencode/package-lock.json":
    packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } }
