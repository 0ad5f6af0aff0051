import { expect } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { dirname } from "node:path";
import { button, inspect, PROGRAM, test } from "./fixtures";

const T2A = `${dirname(dirname(PROGRAM))}/examples/t2a`;

test("rows are queued, a robot tells its trouble, and a schedule is kept", async ({
  page,
  server,
}) => {
  const env = { RPAV_HOME: `${server.folder}/data` };
  execFileSync(PROGRAM, ["import", "t2a", `${T2A}/workflow.json`], { env });
  await server.open(page);
  await page.getByRole("link", { name: "Queue" }).click();
  await page.getByLabel("Workflow", { exact: true }).selectOption("t2a");
  await page.locator("input[type=file]").setInputFiles(`${T2A}/passages.csv`);
  await button(page, "Queue the rows").click();
  await expect(page.getByRole("alert")).toContainText("nobody to ask");
  await page.getByLabel("Even if the workflow").check();
  await page.getByLabel("Keep the order").fill("passage");
  await button(page, "Queue the rows").click();
  const batch = page.getByRole("row", { name: "t2a" });
  await expect(batch).toContainText("5 waiting");
  await inspect(page, "queue");

  const worker = spawn(PROGRAM, ["worker", "--name=Poste 1"], { env });
  try {
    await page.getByRole("link", { name: "Robots" }).click();
    await expect(page.getByRole("row", { name: "Poste 1" })).toContainText("Cannot work");
    await inspect(page, "robots");
  } finally {
    worker.kill();
    await once(worker, "exit");
  }
  await page.getByRole("link", { name: "Queue" }).click();
  await button(page, "Cancel…").click();
  await button(page, "Cancel the batch").click();
  await expect(batch).toContainText("5 skipped");

  await page.getByRole("link", { name: "Schedules" }).click();
  await button(page, "New schedule").click();
  await page.getByLabel("Name", { exact: true }).fill("Nuit");
  await page.getByLabel("Workflow", { exact: true }).selectOption("t2a");
  await page.getByLabel("Folder or file").fill("/srv/passages.csv");
  await page.getByLabel("As a cron line").fill("0 25 * * *");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("five fields");
  await page.getByLabel("When", { exact: true }).selectOption("The 1st of the month at 06:00");
  await page.screenshot({ path: test.info().outputPath("schedule.png") });
  await button(page, "Save").click();
  await button(page, "Pause").click();
  await expect(page.getByRole("row", { name: "Nuit" })).toContainText("Paused");
  await page.getByLabel("Address to tell").fill(`${server.address}hook`);
  await page.keyboard.press("Enter");
  await expect(page.getByText("whsec_")).toBeVisible();
  await inspect(page, "schedules");
});
