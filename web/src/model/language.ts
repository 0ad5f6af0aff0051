export type Language = "fr" | "en";

let current: Language = "en";

export function speak(language: Language): void {
  current = language;
}

/** Each text stands where it is used, in both languages, so neither can be forgotten. */
export function t(english: string, french: string): string {
  return current === "fr" ? french : english;
}

export function quote(text: string): string {
  return t(`“${text}”`, `« ${text} »`);
}

export function formatTime(secondsSince1970: number): string {
  return new Date(secondsSince1970 * 1000).toLocaleString(t("en-GB", "fr-FR"), {
    dateStyle: "medium",
    timeStyle: "short",
  });
}

export function formatNumber(value: number, options: Intl.NumberFormatOptions = {}): string {
  return value.toLocaleString(t("en-GB", "fr-FR"), { maximumFractionDigits: 1, ...options });
}
