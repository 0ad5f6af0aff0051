import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { sample } from "../src/model/samples.kit";
import { button, inspect, PROGRAM, test } from "./fixtures";

const RUN_T2A = `import sys
from pathlib import Path
from test_model_steps import *
with open_desktop(Path(sys.argv[1]) / "desk") as desktop:
    robot = Robot(Path(sys.argv[1]), desktop.environment)
    robot.call("import", "t2a", T2A / "workflow.json")
    with scripted_models(robot) as server:
        server.replies.append(SPRAIN)
        run_t2a(robot, "--row", "1")`;

test("a decision is set up from the example, and another is approved", async ({ page, server }) => {
  await server.ask("/workflows/invoices/versions", { document: sample(), after: 0 });
  await server.open(page, "#/invoices/edit");
  await page.getByRole("list", { name: "Steps" }).getByRole("button").first().click();
  await button(page, "Extract").click();
  await page.getByLabel("Under the label").fill("Observation");
  await page.getByLabel("Into the variable").fill("ward");
  await page.getByLabel("What it is").fill("Le service");
  await inspect(page, "extract");
  await button(page, "Decide").click();
  await expect(button(page, "Save")).toBeDisabled();
  await button(page, "Start from the T2A example").click();
  await expect(page.getByLabel("A person approves")).toBeChecked();
  await inspect(page, "decide");
  await button(page, "Save").click();
  await expect(page.getByText("Version 2 is a draft")).toBeVisible();
  expect((await server.ask("/workflows/invoices/versions/2")).document).toMatchObject({
    edges: [
      {},
      { region: { under: "Observation" }, fields: [{ into: "ward", about: "Le service" }] },
      { action: "decide", into: "facturation", choices: ["Forfait", "UHCD"] },
      ...sample().edges.slice(1),
    ],
  });

  const root = dirname(dirname(PROGRAM));
  execFileSync("/usr/bin/python3", ["-Bc", RUN_T2A, server.folder], {
    env: { ...process.env, PYTHONPATH: `${root}:${root}/tests/e2e` },
  });
  await page.goto(`${server.address}#/t2a/review`);
  await expect(page.getByRole("blockquote")).toHaveText("retour à domicile sans surveillance");
  await inspect(page, "ruling");
  await button(page, "Choose “UHCD”").click();
  await expect(page.getByText("The answer is “UHCD”.")).toBeVisible();
});

test("models' settings are kept, and a pull tells why it failed", async ({ page, server }) => {
  await server.open(page);
  await page.getByRole("link", { name: "Models" }).click();
  await page.getByLabel("Seconds to wait").fill("soon");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("1 to 600 seconds");
  await page.getByLabel("Services to ask").fill("ollama");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByLabel("Screens may go to a cloud").click();
  await button(page, "Cancel").click();
  await page.reload();
  await expect(page.getByLabel("Services to ask")).toHaveValue("ollama");
  await expect(page.getByLabel("Screens may go to a cloud")).not.toBeChecked();

  const clip = page.getByRole("region", { name: "CLIP ViT-B/32" });
  await expect(clip).toContainText("Licence: MIT");
  await page.getByLabel("Install from this folder").fill(server.folder);
  await button(page, "Install CLIP ViT-B/32").click();
  await expect(clip.getByRole("alert")).toContainText(server.folder);
  await page.getByText("Ollama", { exact: true }).click();
  await inspect(page, "models");
});
