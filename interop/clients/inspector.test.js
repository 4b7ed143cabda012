import assert from "node:assert/strict";
import { test } from "node:test";

import { binary, emptyHome, runTool, startHTTPServer } from "../server.js";

async function inspector(home, ...args) {
  const { status, stdout, stderr } = await runTool("mcp-inspector", ["--cli", ...args, "--format", "json"], home);
  assert.equal(status, 0, stdout + stderr);
  return { result: JSON.parse(stdout).result, stderr };
}

for (const era of ["legacy", "modern"]) {
  for (const transport of ["stdio", "HTTP"]) {
    test(`the strict check finds nothing: ${era} protocol over ${transport}`, async (t) => {
      const target = transport === "HTTP"
        ? [String(await startHTTPServer(t, { MCP_TOOLSETS: "all" }))]
        : [binary(), "-e", "MCP_TOOLSETS=all", "-e", "LOG_LEVEL=ERROR"];
      const { result, stderr } = await inspector(await emptyHome(t), ...target, "--protocol-era", era, "--method", "tools/list", "--strict");
      assert.ok(result.tools.some(({ name }) => name === "call_api"));
      assert.equal(stderr, "", "a warning does not change the exit status");
    });
  }
}

test("started from / with nothing but HOME, the server keeps a car across a restart", async (t) => {
  const home = await emptyHome(t);
  // Each call starts the server anew. env -i removes what the Inspector would pass on.
  const call = async (tool, args) => (await inspector(home,
    "env", "-i", `HOME=${home}`, binary(), "--", "--cwd", "/",
    "--method", "tools/call", "--tool-name", tool, "--tool-args-json", JSON.stringify(args),
  )).result.structuredContent;

  const added = await call("add_car", { brand: "BMW", model: "X5", mileage: 84_000 });
  assert.equal(added.status, "added");
  assert.deepEqual((await call("get_cars", {})).data, [added.data]);
});
