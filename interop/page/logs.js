// Invented logs that look like real ones.

/** @typedef {Awaited<ReturnType<import("../server.js").startServer>>} Server */

/**
 * Adds a car and its fills to a server's garage, and returns their dates and readings.
 * The car uses more in winter, and prices drift upwards.
 * @param {Server} server
 * @param {object} log
 * @param {number} log.fills
 * @param {string} [log.brand]
 * @param {string} [log.model]
 * @param {string} [log.from] The date of the first fill.
 * @param {number} [log.daysApart]
 * @param {number} [log.per100] Litres for 100 of the account's units of distance.
 * @param {number} [log.price] Of a litre, at the first fill.
 * @param {"km" | "mi"} [log.unit] The account's.
 * @param {(date: string) => boolean} [log.parked] Days on which the car is not used.
 */
export async function addLog(server, { fills, brand = "BMW", model = "X5", from = "2024-01-03", daysApart = 5, per100 = 10.4, price = 52, unit = "km", parked }) {
  const rows = ["Date,Odometer,Liters,Cost"];
  const stops = [];
  let reading = 41_200;
  for (let step = 0; rows.length <= fills; step++) {
    const day = new Date(Date.parse(from) + step * daysApart * 86_400_000);
    const date = day.toISOString().slice(0, 10);
    if (parked?.(date)) continue;
    const distance = Math.round(430 + 70 * Math.sin(step * 2.4) + 40 * Math.sin(step / 5));
    const season = 1 + 0.09 * Math.cos((day.getUTCMonth() / 6) * Math.PI);
    const liters = (distance / 100) * per100 * season * (1 + 0.04 * Math.sin(step * 1.7));
    const cost = liters * price * (1 + (0.14 * step) / fills + 0.02 * Math.sin(step / 9));
    reading += distance;
    stops.push({ date, mileage: reading });
    rows.push([date, reading, liters.toFixed(2), cost.toFixed(2)].join());
  }
  const { data } = await server.call("import_expenses", {
    text: rows.join("\n"), brand, model, custom: true, newCar: true, fileDistanceUnit: unit, fileVolumeUnit: "l", apply: true,
  });
  if (data.added !== fills) throw new Error(`Imported ${data.added} of ${fills} fills: ${JSON.stringify(data.problems)}`);
  return stops;
}

/**
 * Adds a car that is always filled to the top with LPG, and now and then with petrol.
 * @param {Server} server
 */
export async function addLpgCar(server) {
  const car = "Octavia";
  const stops = await addLog(server, { fills: 48, brand: "Škoda", model: car, daysApart: 9, per100: 9.6, price: 31 });
  await server.call("update_car", { car, fuel: "lpg", fillsToFull: true });
  for (const [i, { date, mileage }] of stops.filter((_, n) => n % 6 === 0).entries()) {
    const liters = 24 + ((i * 5) % 7);
    await server.call("add_expense", { car, reportedAt: date, mileage, fuel: "petrol", liters, totalCost: liters * 55 });
  }
}

/**
 * Adds an electric car. Every fifth charge is free.
 * @param {Server} server
 */
export async function addElectricCar(server) {
  const car = "Leaf";
  await server.call("add_car", { brand: "Nissan", model: car, mileage: 20_000, fuel: "electric", fillsToFull: true });
  for (let i = 0; i < 14; i++) {
    const date = new Date(Date.UTC(2024, 8, 2 + 11 * i)).toISOString().slice(0, 10);
    const quantity = 32 + i / 2 + (i % 3);
    await server.call("add_expense", { car, reportedAt: date, mileage: 20_100 + 210 * i, quantity, totalCost: i % 5 === 4 ? 0 : quantity * 12 });
  }
}

/**
 * Adds what else a car costs while it is driven, and reminders in all three states. No state depends on today's date.
 * @param {Server} server
 * @param {string} car
 * @param {{date: string, mileage: number}[]} stops As addLog returns them.
 */
export async function addUpkeep(server, car, stops) {
  const costs = [
    { every: 25, category: "service", title: "Oil change", amount: 3200, place: "City Motors", note: "5W-30, oil and cabin filters" },
    { every: 73, category: "insurance", amount: 14_500 },
    { every: 62, category: "repair", title: "Brake pads", amount: 7800, place: "Petro's garage" },
    { every: 93, category: "tyres", title: "Winter tyres", amount: 21_000 },
    { every: 19, category: "parking", amount: 450 },
  ];
  await server.call("add_cost", { car, date: stops[0].date, category: "purchase", amount: 900_000 });
  for (const { every, ...cost } of costs) {
    for (const stop of stops.filter((_, i) => i % every === every - 8)) await server.call("add_cost", { car, ...stop, ...cost });
  }
  const { mileage } = stops.at(-1);
  await server.call("set_reminder", { car, title: "Oil change", everyDistance: 10_000 });
  await server.call("set_reminder", { car, title: "Timing belt", dueMileage: mileage + 650 });
  await server.call("set_reminder", { car, title: "Air filter", dueMileage: mileage - 150 });
}
