// How to run each host for one prompt, with a stand-in for its model and no account.

/**
 * @typedef {object} Host
 * @property {string} name What `qauto-mcp install` calls it.
 * @property {string[]} command
 * @property {(model: string) => Record<string, string>} env
 * @property {(model: string, project: string) => Record<string, string>} files Its settings, by their paths below the home folder.
 */

/** @type {Host[]} */
export const HOSTS = [
  {
    name: "claude-code",
    command: ["claude", "-p", "hi", "--allowedTools", "mcp__qauto"],
    env: (model) => ({ ANTHROPIC_BASE_URL: model, ANTHROPIC_API_KEY: "made-up", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" }),
    files: () => ({}),
  },
  {
    name: "codex",
    command: ["codex", "exec", "--skip-git-repo-check", "-c", "mcp_servers.qauto.required=true", "-c", 'mcp_servers.qauto.default_tools_approval_mode="approve"', "hi"],
    env: () => ({}),
    files: (model) => ({
      ".codex/config.toml": `model = "script"
model_provider = "script"

[model_providers.script]
name = "script"
base_url = "${model}/v1"
wire_api = "responses"
`,
    }),
  },
  {
    name: "gemini",
    command: ["gemini", "-m", "gemini-2.5-flash", "--approval-mode", "yolo", "-p", "hi"],
    env: (model) => ({ GOOGLE_GEMINI_BASE_URL: model, GEMINI_API_KEY: "made-up" }),
    files: (_model, project) => ({
      ".gemini/settings.json": JSON.stringify({ security: { auth: { selectedType: "gemini-api-key" } }, privacy: { usageStatisticsEnabled: false } }),
      ".gemini/trustedFolders.json": JSON.stringify({ [project]: "TRUST_FOLDER" }),
    }),
  },
];
