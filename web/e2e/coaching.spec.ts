import { expect, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { button, goTo, inspect, test, type Server } from "./fixtures";
import { PLACES, savedPayments, Visitor } from "./visitor";

test.use({ command: "demo" });

async function followTour(page: Page, server: Server) {
  await server.open(page, "#/Recettes/record");
  for (const row of [1, 2]) {
    await button(page, "Let a clerk show it").click();
    await expect(page.getByLabel(`Value 1, row ${row}`)).toBeVisible({ timeout: 120_000 });
    await button(page, "Next").click();
  }
  await button(page, "Use that spreadsheet").click();
  await expect(page.getByLabel("Value 3, row 2")).toHaveValue("Régie Urgences adultes");
  await button(page, "Build the workflow").click();
  await expect(page.getByText("Version 1 is a draft")).toBeVisible();
  await button(page, "Next").click();
  await button(page, "Next").click();
  await button(page, "Use tonight’s spreadsheet").click();
  await expect(page.getByLabel("Row", { exact: true })).toBeVisible();
}

test(
  "the tour, a coached row, a freeze and a retry",
  { tag: "@long" },
  async ({ page, server }) => {
    const visitor = new Visitor(page);
    const question = page.getByRole("group", { name: "Question" });
    const answer = async (step: RegExp, name: string) => {
      await expect(question).toContainText(step);
      await button(page, name).click();
    };
    await followTour(page, server);

    await test.step("accept, correct and skip", async () => {
      await button(page, "Step by step").click();
      await button(page, "Start the test").click();
      for (const step of [
        /icon/,
        /facture.*F25-10481/,
        /Tab/,
        /montant/,
        /Vers le compte/,
        /régie/,
        /patient/,
      ])
        await answer(step, "Accept");
      await expect(question).toContainText("Commentaires");
      await inspect(page, "question");
      await visitor.click(PLACES.comment);
      await answer(/Type \{commentaire/, "Skip");
      await answer(/OK.*may save/, "Accept");
      await answer(/Ctrl\+S/, "Accept");
      await expect(button(page, "Start the test")).toBeVisible();
      expect(savedPayments(server)).toContain("F25-10481;23.90;Régie Cardiologie 2;Éloïse Brunet;");
      await expect(page.getByText("It is saved, but only with your help")).toBeVisible();
      await expect(button(page, "Deploy version 1")).toBeHidden();
    });

    await test.step("deploy", async () => {
      await button(page, "Dry run").click();
      await button(page, "Start the test").click();
      await button(page, "Deploy version 1").click();
      await goTo(page, "Run");
    });

    await test.step("stop at a freeze", async () => {
      const application = Number(execFileSync("pgrep", ["-P", String(server.pid), "eqonomize"]));
      await button(page, "Start the run").click();
      await expect(page.getByRole("row", { name: /Entered before/ })).toBeVisible();
      await answer(/icon/, "Accept");
      await expect(question).toContainText("F25-10418");
      process.kill(application, "SIGSTOP");
      await button(page, "Accept").click();
      const dialog = page.getByRole("dialog", { name: "The screen is frozen" });
      try {
        await expect(dialog).toBeVisible({ timeout: 240_000 });
        await inspect(page, "freeze");
        await dialog.getByRole("button", { name: "Stop" }).click();
        await expect(page.getByRole("heading", { name: "Last run" })).toBeVisible();
      } finally {
        process.kill(application, "SIGCONT");
      }
    });

    await test.step("retry the row", async () => {
      await goTo(page, "Review");
      await page.getByText("The figures").click();
      await expect(
        page.getByRole("group", { name: "The figures" }).getByRole("cell").last(),
      ).toHaveText("1");
      await button(page, "Retry it now").click();
      for (const step of [
        /icon/,
        /facture/,
        /Tab/,
        /montant/,
        /Vers le compte/,
        /régie/,
        /patient/,
        /Commentaires/,
        /Type \{commentaire/,
        /OK/,
        /Ctrl\+S/,
      ])
        await answer(step, "Accept");
      await expect(page.getByText("1 of 1 rows")).toBeVisible();
      expect(savedPayments(server).filter((payment) => payment.startsWith("F25-10418"))).toEqual([
        "F25-10418;310.75;Régie Urgences enfants;Jérôme Lefèvre;Virement",
      ]);
    });
  },
);
