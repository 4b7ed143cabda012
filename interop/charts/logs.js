// Invented fuel logs that look like real ones.

/**
 * Adds a car and its fills to a server's garage. The car uses more in winter, and prices drift upwards.
 * @param {Awaited<ReturnType<import("../server.js").startServer>>} server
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
    rows.push([date, reading, liters.toFixed(2), cost.toFixed(2)].join());
  }
  const { data } = await server.call("import_expenses", {
    text: rows.join("\n"), brand, model, custom: true, newCar: true, fileDistanceUnit: unit, fileVolumeUnit: "l", apply: true,
  });
  if (data.added !== fills) throw new Error(`Imported ${data.added} of ${fills} fills: ${JSON.stringify(data.problems)}`);
}
