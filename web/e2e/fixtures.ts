// A real rpav for each test. Its folder, under build/builder, stays.
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const PROGRAM = fileURLToPath(new URL("../../build/rpav", import.meta.url));
export const TOKEN = "a-token-for-tests";

export interface Server {
  address: string;
  folder: string;
  pid: number;
  open: (page: Page, place?: string) => Promise<void>;
  ask: (route: string, data?: object) => Promise<Record<string, never>>;
}

export const test = base.extend<{ command: "serve" | "demo"; server: Server }>({
  command: ["serve", { option: true }],
  server: async ({ command, request }, use, info) => {
    const folder = info.outputPath();
    const options = command === "demo" ? ["--folder", folder] : ["--agents", "127.0.0.1:0"];
    const process = spawn(PROGRAM, [command, "--port", "0", ...options], {
      env: {
        PATH: "/usr/bin:/bin",
        RPAV_HOME: `${folder}/data`,
        RPAV_TOKEN: TOKEN,
        G_DEBUG: "fatal-criticals",
      },
      stdio: ["ignore", "pipe", "pipe"],
    });
    // Its log of requests would drown the rest.
    createInterface(process.stderr).on(
      "line",
      (line) => line.startsWith("{") || console.error(line),
    );
    const ended = once(process, "exit");
    const [line] = await once(createInterface(process.stdout), "line");
    const address = line.match(/http:\S+/)[0];
    await use({
      address,
      folder,
      pid: process.pid!,
      open: async (page, place = "#/") => {
        await page.goto(`${address}#token=${TOKEN}`);
        await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
        await page.goto(address + place);
      },
      ask: async (route, data) => {
        const headers = { Authorization: `Bearer ${TOKEN}` };
        const answer = await request.fetch(`${address}api${route}`, {
          headers,
          data,
          method: data ? "POST" : "GET",
        });
        expect(answer.ok(), await answer.text()).toBe(true);
        return answer.json();
      },
    });
    process.kill();
    expect(await ended).toEqual([0, null]);
  },
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) =>
        message.text().includes("Content Security Policy") && faults.push(message.text()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Keeps a screenshot, and has axe look the page over in both themes. */
export async function inspect(page: Page, name: string): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({
      path: test.info().outputPath(`${name}-${colorScheme}.png`),
      fullPage: true,
      caret: "initial",
    });
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ preload: false })
      .analyze();
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    expect
      .soft(
        serious.map(
          ({ id, nodes }) => `${name}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
        ),
      )
      .toEqual([]);
  }
}

export function button(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name, exact: true });
}

export function goTo(page: Page, name: string): Promise<void> {
  return page.getByRole("navigation").getByRole("link", { name }).click();
}
