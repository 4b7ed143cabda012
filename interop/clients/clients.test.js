import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { connect, SDKS } from "./connect.js";
import { sample } from "./sample.js";

const CREDENTIALS = { email: "student@example.com", password: "Student2468" };
const ACCOUNT = { name: "Test", lastName: "Student", ...CREDENTIALS };
const HEADER = "Date,Odometer (km),Liters,Cost";
const LOG = `${HEADER}\n2025-01-10,11000,40,2000\n2025-01-20,11500,40,2100\n`;

async function scriptedCalls({ call }) {
  await call("signup", ACCOUNT);
  await call("signout", {});
  assert.equal((await call("signin", CREDENTIALS)).account, CREDENTIALS.email);
  await call("update_account", { currency: "uah", country: "Ukraine", dateBirth: "2000-02-29" });
  assert.equal((await call("get_account", {})).data.currency, "uah");

  const audi = (await call("get_brands", {})).data.find(({ title }) => title === "Audi");
  const tt = (await call("get_models", { carBrandId: audi.id })).data.find(({ title }) => title === "TT");
  assert.deepEqual((await call("get_cars", {})).data, []);
  const { car_id: car } = await call("add_car", { carBrandId: audi.id, carModelId: tt.id, mileage: 10_000 });
  assert.equal((await call("add_car", { brand: "audi", model: "tt", mileage: 10_000 })).status, "already_exists");
  assert.notDeepEqual((await call("find_manuals", { car })).data, []);
  await call("get_fuel_report", { car }); // with most figures unknown

  assert.equal((await call("import_expenses", { car, text: LOG })).status, "preview");
  assert.equal((await call("import_expenses", { car, text: LOG, apply: true })).data.added, 2);
  const { id: expenseId } = (await call("add_expense", { car, mileage: 12_000, liters: 30, pricePerLiter: 55, reportedAt: "2025-01-30" })).data;
  await call("update_expense", { expenseId, liters: 40 });
  assert.equal((await call("get_expenses", { car })).data.total, 3);
  assert.equal((await call("get_fuel_report", { car, tripDistance: 500 })).data.cars[0].litersPer100Km, 8);
  assert.equal((await call("export_expenses", { car })).data.rows, 3);
  assert.equal((await call("delete_expense", { expenseId })).data.mileage, 12_000);
  assert.equal((await call("update_car", { car, mileage: 13_000 })).data.mileage, 13_000);
  await call("delete_car", { car, withExpenses: true });

  assert.equal((await call("seed_garage", { cars: 2, expensesPerCar: 5 })).data.expenseIds.length, 10);
  assert.equal((await call("call_api", { method: "GET", path: "/cars" })).data.statusCode, 200);
  await call("clear_garage", {});
  await call("clear_garage", { apply: true });
  assert.deepEqual((await call("get_cars", {})).data, []);
  await call("delete_account", { confirmEmail: CREDENTIALS.email });
}

// This covers a new tool with no change here. Sample arguments may be refused, but send checks every reply against its schema.
async function everyListedTool({ call, send, tools }) {
  for (const [i, { name, inputSchema }] of tools.entries()) {
    await call("signup", { ...ACCOUNT, email: `student${i}@example.com` }); // the last tool may have signed out
    await call("import_expenses", { brand: "BMW", model: "X5", text: LOG, apply: true });
    const reply = await send(name, sample(inputSchema));
    assert.notEqual(reply.code, "internal", `${name}: ${reply.message}`);
  }
}

async function errorReplies({ call, send, tools }) {
  await call("signup", ACCOUNT);
  for (const [name, args, code] of [
    ["get_models", { brand: "Zaporozhets" }, "not_found"],
    ["delete_expense", { expenseId: 404 }, "not_found"],
    ["add_car", { brand: "Audi", model: "TT", mileage: -1 }, "invalid_input"],
    ["signin", { ...CREDENTIALS, password: "Wrong2468" }, "not_signed_in"],
  ]) {
    assert.equal((await send(name, args)).code, code, name);
  }
  for (const { name, inputSchema } of tools) {
    const argument = Object.keys(inputSchema.properties).find((key) => inputSchema.properties[key].type !== "array");
    if (argument) assert.equal((await send(name, { [argument]: [{}, {}] })).code, "invalid_input", `${name} with a list as ${argument}`);
  }
}

async function resources({ client }) {
  const listed = (await client.listResources()).resources;
  assert.ok(listed.some(({ uri }) => uri === "qauto://cars/catalog"));
  for (const { uri, mimeType } of listed) {
    const [content] = (await client.readResource({ uri })).contents;
    assert.equal(content.mimeType, mimeType, uri);
    assert.ok(content.text, uri);
  }

  const { uriTemplate } = (await client.listResourceTemplates()).resourceTemplates.find(({ name }) => name === "car_brand");
  const { completion } = await client.complete({ ref: { type: "ref/resource", uri: uriTemplate }, argument: { name: "brand_id", value: "au" } });
  assert.equal(completion.values.length, 1);
  const [brand] = (await client.readResource({ uri: uriTemplate.replace("{brand_id}", completion.values[0]) })).contents;
  assert.equal(JSON.parse(brand.text).brand, "Audi");
  await assert.rejects(client.readResource({ uri: "qauto://cars/brands/999" }), { code: -32602 });
}

async function prompts({ call, client, identity }) {
  await call("signup", ACCOUNT);
  await call("import_expenses", { brand: "BMW", model: "X5", text: LOG, apply: true });
  const listed = (await client.listPrompts()).prompts.map(({ name }) => name);
  for (const name of ["analyze_cars", "review_fuel"]) {
    assert.ok(listed.includes(name), name);
    assert.match((await client.getPrompt({ name, arguments: identity })).messages[0].content.text, /X5/, name);
  }

  const units = async (value) => (await client.complete({ ref: { type: "ref/prompt", name: "analyze_cars" }, argument: { name: "units", value } })).completion.values;
  assert.deepEqual(await units("mi"), ["miles"]);
  assert.deepEqual(await units("parsecs"), []);
}

async function progress({ call }) {
  await call("signup", ACCOUNT);
  const day = (i) => new Date(Date.UTC(2020, 0, 1 + i)).toISOString().slice(0, 10);
  const text = [HEADER, ...Array.from({ length: 1000 }, (_, i) => `${day(i)},${1000 + 500 * i},40,2000`)].join("\n");
  const notices = [];
  await call("import_expenses", { brand: "BMW", model: "X5", text, apply: true }, { onprogress: (notice) => notices.push(notice) });
  assert.ok(notices.length > 1);
  assert.ok(notices.every((notice, i) => notice.progress <= notice.total && (i === 0 || notice.progress > notices[i - 1].progress)));
}

const SCENARIOS = {
  "a user's calls succeed, within their output schemas": scriptedCalls,
  "every listed tool answers within its output schema": everyListedTool,
  "error replies fit the output schemas too": errorReplies,
  "resources are read, and a template is completed": resources,
  "prompts hold the caller's cars, and an argument is completed": prompts,
  "a long call reports its progress": progress,
};

for (const [version, sdk] of Object.entries(SDKS)) {
  for (const transport of ["stdio", "HTTP"]) {
    describe(`client ${version} over ${transport}`, () => {
      for (const [name, scenario] of Object.entries(SCENARIOS)) {
        test(name, async (t) => scenario(await connect(t, sdk, transport)));
      }
    });
  }
}
