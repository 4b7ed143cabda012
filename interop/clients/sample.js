// Makes arguments for a tool from its input schema alone.

/**
 * Returns a value that fits a schema. An object gets only its required fields.
 * @param {Record<string, any>} schema
 */
export function sample(schema) {
  if (schema.default !== undefined) return schema.default;
  if (schema.enum) return schema.enum[0];
  switch (schema.type) {
    case "object":
      return Object.fromEntries((schema.required ?? []).map((name) => [name, sample(schema.properties[name])]));
    case "array":
      return Array.from({ length: schema.minItems ?? 1 }, () => sample(schema.items));
    case "integer":
    case "number":
      return Math.min(Math.max(1, schema.minimum ?? 1), schema.maximum ?? Infinity);
    case "boolean":
      return false;
    default:
      return schema.format === "date" ? "2025-01-15" : "x".repeat(schema.minLength || 1);
  }
}
