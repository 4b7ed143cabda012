// The page speaks English and Ukrainian. Each text stands in both where it is used, so neither can be forgotten.

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", uk: "Українська" };

export let language = "en";

/** @param {...(string | undefined)} tags Such as uk-UA, the most wanted first. */
export function speak(...tags) {
  language = [...tags, ...navigator.languages].map((tag) => tag?.slice(0, 2) ?? "").find((code) => code in LANGUAGES) ?? "en";
  document.documentElement.lang = language;
}

/**
 * @template T
 * @param {T} english
 * @param {T} ukrainian
 */
export function say(english, ukrainian) {
  return language === "uk" ? ukrainian : english;
}
