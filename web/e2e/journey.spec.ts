import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { button, goTo, inspect, test } from "./fixtures";
import { PLACES, pointOn, savedPayments, Visitor } from "./visitor";

test.use({ command: "demo" });

const TONIGHT = [
  ["Facture", "Montant", "Régie", "Patient", "Commentaire", "Guichet"],
  ["F25-10481", "23,90", "Régie Cardiologie 2", "Éloïse Brunet", "Acompte", "A"],
  ["F25-10499", "19,60", "Régie Cardiologie 3", "Gaspard Noiret", "<b>Espèces</b>", "A"],
  ["F25-10418", "310,75", "Régie Urgences enfants", "Jérôme Lefèvre", "Virement", "B"],
  ["F25-10412", "48,50", "Régie Imagerie", "Hélène Vasseur", "Carte bancaire", "B"],
];

function python(script: string, ...values: string[]): string {
  return execFileSync(
    "/usr/bin/python3",
    ["-c", `import json, sys, openpyxl\n${script}`, ...values],
    { encoding: "utf8" },
  );
}

test("from two demonstrations to a settled exception, through the pages alone", async ({
  page,
  server,
}) => {
  const visitor = new Visitor(page);
  const fill = async (label: string, text: string) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press("Enter");
  };

  await test.step("begin", async () => {
    await server.open(page);
    await expect(page.getByRole("heading", { name: "Teach your first task" })).toBeVisible();
    await inspect(page, "empty");
    await fill("Name of a new workflow", "Recettes");
    await visitor.seeApplication();
  });

  await test.step("record by hand, then have the tour's clerk show it", async () => {
    await button(page, "Start recording").click();
    await expect(page.getByText("Recording. Do the task once.")).toBeVisible();
    await visitor.enterFirstPayment();
    await expect(page.getByText("Type “Hélène Vasseur”")).toBeVisible();
    await expect.poll(() => savedPayments(server).length).toBe(1);
    await page.keyboard.press("F6");
    await inspect(page, "recording");
    await button(page, "Stop recording").click();
    await expect(button(page, "Record another")).toBeVisible();
    await button(page, "Next").click();
    await button(page, "Let a clerk show it").click();
    await expect(page.getByLabel("Value 4, row 2")).toHaveValue("Chèque 5521");
  });

  await test.step("say what varies, and build", async () => {
    await button(page, "Next").click();
    await button(page, "Add a value").click();
    for (const [index, name] of ["facture", "montant", "patient", "commentaire", "régie"].entries())
      await fill(`Value ${index + 1}, column`, name);
    await fill("Value 5, row 1", "Régie Imagerie");
    await fill("Value 5, row 2", "Régie Urgences adultes");
    await inspect(page, "values");
    await button(page, "Build the workflow").click();
    await expect(button(page, /Click the line that holds \{régie\}/)).toBeVisible();
    await button(page, "Next").click();
  });

  await test.step("show a step's target anew", async () => {
    await button(page, /Click “OK”/).click();
    await button(page, "Show it on the screen").click();
    const selector = page.getByRole("dialog");
    const inSelector = new Visitor(page, selector);
    await selector.getByLabel("Use my mouse and keyboard").check();
    await inSelector.click(PLACES.income);
    await inSelector.seeForm();
    await button(page, "Capture the screen").click();
    const canvas = selector.getByRole("application");
    await page.mouse.move(...(await pointOn(canvas, [742, 550])));
    await page.mouse.down();
    await page.mouse.move(...(await pointOn(canvas, [814, 570])));
    await page.mouse.up();
    await button(page, "Confirm").click();
    await expect(selector.getByText("The robot finds “OK”")).toBeVisible();
    await inspect(page, "selector");
    await button(page, "Use it").click();
    await button(page, "Save").click();
    await expect(page.getByText("Version 2 is a draft")).toBeVisible();
    await inspect(page, "steps");
    await button(page, "Graph").click();
    await expect(page.locator(".thumbnail img").first()).toBeVisible();
    await inspect(page, "graph");
    await button(page, "Versions").click();
    await expect(page.getByRole("region", { name: "Difference" })).toContainText(
      /Changed.*Click “OK”.*target/,
    );
  });

  const workbook = `${server.folder}/tonight.xlsx`;
  python(
    "book = openpyxl.Workbook()\nfor row in json.loads(sys.argv[2]): book.active.append(row)\nbook.save(sys.argv[1])",
    workbook,
    JSON.stringify(TONIGHT),
  );

  await test.step("test one step, then a dry run, and deploy", async () => {
    await goTo(page, "Run");
    await expect(button(page, "Deploy version 2")).toBeDisabled();
    await button(page, "Next").click();
    await page.getByLabel("Drop a spreadsheet").setInputFiles(workbook);
    await expect(page.getByLabel("Row", { exact: true })).toBeVisible();
    await button(page, "One step").click();
    await page.getByLabel("Step", { exact: true }).selectOption({ label: "10. Click “OK”" });
    await button(page, "Start the test").click();
    await expect(page.getByText("It went well.")).toBeVisible();
    await expect(page.getByRole("list", { name: "Steps taken" })).toContainText(
      /10.*smart tier.*Found by its text/,
    );
    await expect(button(page, "Deploy version 2")).toBeHidden();
    await visitor.seeForm();

    await button(page, "Dry run").click();
    await button(page, "Start the test").click();
    await expect(page.locator(".outline.found")).toBeVisible();
    await expect(button(page, "Deploy version 2")).toBeEnabled();
    await inspect(page, "test");
    expect(savedPayments(server)).toHaveLength(2);
    await button(page, "Deploy version 2").click();
    await expect(page.getByText("Coached", { exact: true })).toBeVisible();
  });

  await test.step("run the workbook, with the window moved and dark", async () => {
    await button(page, "Next").click();
    await button(page, "Dark theme").click();
    await expect(page.getByText("All 4 row(s) can be entered.")).toBeVisible();
    await expect(page.getByRole("columnheader", { name: "Guichet (not used)" })).toBeVisible();
    await expect(page.getByRole("cell", { name: "<b>Espèces</b>" })).toBeVisible();
    await expect(button(page, "Dark theme")).toBeEnabled();
    await expect(page.getByLabel("Leave out row(s) 4, which I entered")).toBeChecked();
    await inspect(page, "preview");
    await page.getByLabel("Ask me nothing").check();
    await button(page, "Start the run").click();
    await expect(page.getByText("1 of 4 rows")).toBeVisible();
    await button(page, "Pause").click();
    await expect(page.getByText("Paused.")).toBeVisible();
    await inspect(page, "running");
    await button(page, "Resume").click();
    await expect(page.getByText("4 of 4 rows")).toBeVisible({ timeout: 240_000 });
    const downloading = page.waitForEvent("download");
    await button(page, "Download the results").click();
    await (await downloading).saveAs(`${server.folder}/results.xlsx`);
    const statuses = python(
      "print(*[row[6] for row in openpyxl.load_workbook(sys.argv[1]).active.values])",
      `${server.folder}/results.xlsx`,
    );
    expect(statuses).toBe("rpav status done failed done done\n");
  });

  await test.step("settle the exception", async () => {
    await page.getByRole("link", { name: "Settle the exceptions" }).click();
    await expect(page.getByRole("region", { name: "Nothing of this row was saved" })).toContainText(
      "Gaspard Noiret",
    );
    await button(page, "Step 5").click();
    await expect(page.getByAltText("The screen at that moment")).toBeVisible();
    await expect(page.getByRole("img", { name: "Seconds a row" })).toBeVisible();
    await inspect(page, "review");
    await page.getByRole("link", { name: "Teach the missing step" }).click();
    await expect(page.getByRole("heading", { name: /^6\. Click the line/ })).toBeVisible();
    await button(page, "Show it on the screen").click();
    await expect(page.getByRole("application")).toBeVisible();
    await page.keyboard.press("Escape");
    await goTo(page, "Review");
    await button(page, "Drop it").click();
    await expect(page.getByText("No row is failed or uncertain.")).toBeVisible();
    await page.getByRole("link", { name: "RPA Vision" }).click();
    await expect(page.getByRole("row", { name: /Recettes/ })).toContainText("66.7% (2/3)");
    await inspect(page, "workflows");
  });

  expect(savedPayments(server)).toEqual([
    "F25-10412;48.50;Régie Imagerie;Hélène Vasseur;Carte bancaire",
    "F25-10418;310.75;Régie Urgences enfants;Jérôme Lefèvre;Virement",
    "F25-10437;126.00;Régie Urgences adultes;Marc Delorme;Chèque 5521",
    "F25-10481;23.90;Régie Cardiologie 2;Éloïse Brunet;Acompte",
  ]);
});
