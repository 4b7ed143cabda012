import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { emptyHome, runTool, startHTTPServer } from "../server.js";

// The suite's other scenarios need the tools, resources and prompts of its own example server, or a session.
const IN_BOTH = ["tools-list", "resources-list", "prompts-list", "completion-complete", "dns-rebinding-protection"];
const SCENARIOS = {
  "2025-11-25": [...IN_BOTH, "server-initialize", "ping", "logging-set-level"],
  "2026-07-28": [...IN_BOTH, "server-stateless", "caching", "http-header-validation", "sep-2164-resource-not-found", "server-sse-multiple-streams"],
};
const BASELINE = path.join(import.meta.dirname, "conformance-baseline.yml");

for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
  test(`conformance to ${revision}`, async (t) => {
    const url = await startHTTPServer(t, { MCP_TOOLSETS: "all", MCP_FALLBACK_ACCOUNT: "off" });
    const home = await emptyHome(t);
    for (const scenario of scenarios) {
      await t.test(scenario, async () => {
        const { status, stdout, stderr } = await runTool("conformance",
          ["server", "--url", String(url), "--spec-version", revision, "--scenario", scenario, "--expected-failures", BASELINE], home);
        assert.equal(status, 0, stdout + stderr);
        assert.match(stdout, /Passed: [1-9]/, `a scenario that checks nothing also exits with 0:\n${stdout}`);
      });
    }
  });
}
