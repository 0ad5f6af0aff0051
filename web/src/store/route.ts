// The address, after its "#": /NAME/PAGE?step=3&picture=ID
import { useSyncExternalStore } from "react";

export const PAGES = ["record", "edit", "test", "run", "review"] as const;
export type Page = (typeof PAGES)[number];

export interface Route {
  name?: string;
  page: Page;
  /** A page that belongs to no workflow. */
  section?: string;
  details: URLSearchParams;
}

export function addressOf(name: string, page: Page, details?: Record<string, string>): string {
  return `#/${encodeURIComponent(name)}/${page}${details ? `?${new URLSearchParams(details)}` : ""}`;
}

/** A workflow's name is never empty, so none has such an address. */
export function addressOfSection(section: string): string {
  return `#//${section}`;
}

export function go(address: string): void {
  location.hash = address;
}

function subscribe(onChange: () => void): () => void {
  addEventListener("hashchange", onChange);
  return () => removeEventListener("hashchange", onChange);
}

function decode(part: string | undefined): string | undefined {
  try {
    return part && decodeURIComponent(part);
  } catch {
    return undefined;
  }
}

export function useRoute(): Route {
  const [place = "", details] = useSyncExternalStore(subscribe, () => location.hash).split("?");
  const [, name, page] = place.split("/");
  return {
    name: decode(name),
    page: PAGES.find((each) => each === page) ?? "record",
    section: name ? undefined : page,
    details: new URLSearchParams(details),
  };
}
