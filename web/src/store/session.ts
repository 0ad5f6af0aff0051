// What holds for every page: who the person is, their choices, and the server's screens.
import { create } from "zustand";
import { persist } from "zustand/middleware";
import * as api from "../api";
import type { Me, Role, Screens } from "../api";
import type { Language } from "../model/language";

export type Theme = "system" | "light" | "dark";

interface Preferences {
  language: Language;
  theme: Theme;
  /** Its name, as positions change when an agent is revoked. */
  screen: string;
  /** By a screen's name: whether these pages show on it, if the person has said. */
  shared: Record<string, boolean>;
}

export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      language: navigator.language.startsWith("fr") ? "fr" : "en",
      theme: "system",
      screen: "",
      shared: {},
    }),
    { name: "rpav-preferences" },
  ),
);

export const useServer = create<Screens>(() => ({
  screens: [],
  is_demo: false,
  can_restart_viewer: false,
}));

export const ROLES: Role[] = ["viewer", "operator", "author", "administrator"];

/** Undefined until the server has answered, and null for a stranger. */
export const useMe = create<{ me?: Me | null }>(() => ({}));

export function holds(me: Me | null | undefined, least: Role): boolean {
  return Boolean(me && ROLES.indexOf(me.role) >= ROLES.indexOf(least));
}

/** Whether the person has at least this role. It spares them a refusal; the server decides. */
export function useMay(least: Role): boolean {
  return useMe(({ me }) => holds(me, least));
}

let lastName: string | undefined;

/** Asks the server whose token the page has. */
export async function greet(): Promise<void> {
  const me = await api.getSession().catch((error: unknown) => {
    if (api.failedWith(error, 401)) return null;
    throw error;
  });
  // Unsaved edits and dropped spreadsheets wait for the same person, and for nobody else.
  if (me && lastName && me.name !== lastName) location.reload();
  if (me && !useMe.getState().me) useServer.setState(await api.getScreens());
  lastName = me?.name ?? lastName;
  useMe.setState({ me });
}

api.onUnknownToken(() => void greet().catch(() => undefined));

export interface ChosenScreen {
  index: number;
  name: string;
  /** The robot would see these pages, and hear a click on them. */
  isShared: boolean;
}

export function useScreen(): ChosenScreen {
  const screens = useServer((server) => server.screens);
  const chosen = usePreferences((preferences) => preferences.screen);
  const shared = usePreferences((preferences) => preferences.shared);
  const index = Math.max(
    0,
    screens.findIndex(({ name }) => name === chosen),
  );
  const { name = "", is_the_browsers = false, monitors = [] } = screens[index] ?? {};
  // A browser cannot tell which display it is on; one of the very same size is a strong hint.
  const fits = (own: number, pixels: number): boolean =>
    Math.abs(own * devicePixelRatio - pixels) < 2;
  const seemsShared =
    name === "x11" &&
    monitors.some(
      ([, , width, height]) => fits(screen.width, width) && fits(screen.height, height),
    );
  return { index, name, isShared: shared[name] ?? (is_the_browsers || seemsShared) };
}
