import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { button, inspect, PROGRAM, test } from "./fixtures";

const PAIR = `import sys
from scripted_agent import PAIR, PAIRED, Line
line = Line(sys.argv[1])
line.say(PAIR, 1, tail=sys.argv[2].replace("-", "").encode())
line.hear(PAIRED)`;

test("a desktop is paired, offered as a screen, and revoked", async ({ page, server }) => {
  await server.open(page);
  await page.getByRole("link", { name: "Windows desktops" }).click();
  await page.getByLabel("Its name").fill("Billing-2");
  await button(page, "Get a code").click();
  const line = page.getByRole("row", { name: "billing-2" });
  await expect(line).toContainText("Its code is unused");
  await inspect(page, "pairing");

  const downloading = page.waitForEvent("download");
  await button(page, "Download rpav-agent.exe").click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("rpav-agent.exe");
  expect(readFileSync(await download.path()).equals(readFileSync(`${PROGRAM}-agent.exe`))).toBe(
    true,
  );

  const typed = await page.getByRole("definition").allTextContents();
  execFileSync("/usr/bin/python3", ["-Bc", PAIR, ...typed], {
    cwd: `${dirname(PROGRAM)}/../tests/e2e`,
  });
  await expect(page.getByText("billing-2 is paired.")).toBeVisible();
  await expect(line).toContainText("Not connected");
  await page.goto(`${server.address}#/invoices/record`);
  await page.getByLabel("Which screen").selectOption({ label: "Léa · billing-2" });
  await expect(page.getByRole("alert")).toContainText("The agent is not connected");

  await page.getByLabel("Language").selectOption({ label: "Français" });
  await page.getByRole("link", { name: "Postes Windows" }).click();
  await button(page, "Révoquer billing-2").click();
  await page.screenshot({ path: test.info().outputPath("revoking.png") });
  await button(page, "Révoquer").click();
  await expect(line).toHaveCount(0);
});
