import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";

import { startServer } from "./server.js";

// Go's test binaries hash at the lowest cost, so only a test of the real binary can check this.
test("the real binary hashes passwords with bcrypt at cost 10", async (t) => {
  const { call, client, home } = await startServer(t);
  await call("signup", { name: "Test", lastName: "Student", email: "student@example.com", password: "Student2468" });
  await client.close(); // the server merges its write-ahead log into the file as it exits
  assert.deepEqual((await readFile(path.join(home, "garage.db"), "latin1")).match(/\$2a\$\d\d\$/g), ["$2a$10$"]);
});
