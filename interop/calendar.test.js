import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";

import ICAL from "ical.js";

import { startServer } from "./server.js";

test("Thunderbird's parser reads the calendar, and a title stays text", async (t) => {
  const { call, run, home } = await startServer(t);
  const title = `Олива; фільтр, "5W-30" \\n END:VEVENT <b> ${"🚗".repeat(40)}`;
  await call("add_car", { brand: "BMW", model: "X5" });
  await call("set_reminder", { title, dueDate: "2099-02-28" });
  const file = path.join(home, "car.ics");
  await run("export", file);

  const text = await readFile(file, "utf8");
  for (const line of text.split("\r\n")) assert.ok(Buffer.byteLength(line) <= 75 && !line.includes("\n"), line);
  const [entry, ...others] = new ICAL.Component(ICAL.parse(text)).getAllSubcomponents("vevent");
  assert.equal(others.length, 0);
  const { summary, startDate, endDate, uid } = new ICAL.Event(entry);
  assert.equal(summary, `${title} (BMW X5)`);
  assert.deepEqual([startDate.isDate, `${startDate}`, `${endDate}`], [true, "2099-02-28", "2099-03-01"]);
  assert.ok(uid && entry.hasProperty("dtstamp"));
  const alarm = entry.getFirstSubcomponent("valarm");
  assert.equal(alarm.getFirstPropertyValue("trigger").toSeconds(), -7 * 24 * 60 * 60);
  assert.equal(alarm.getFirstPropertyValue("description"), summary);
});
