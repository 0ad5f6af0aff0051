// The guided tour: at each stop, the page to be on, what to do there, and what can be done for you.
import * as api from "../../api";
import { t } from "../../model/language";
import { awaitJob, giveOrder, startJob } from "../../store/jobs";
import type { Page } from "../../store/route";
import { dropSheet, type Purpose } from "../../store/sheets";

export const TOUR_WORKFLOW = "Recettes";

export interface Stop {
  page: Page;
  title: string;
  words: string;
  /** The row to enter by hand. */
  row?: number;
  helps: [label: string, work: () => Promise<unknown>][];
}

async function haveRowShown(row: number): Promise<void> {
  const job = await startJob(api.record(TOUR_WORKFLOW, 0));
  await awaitJob(job.id, "going");
  await api.showDemoRow(row).finally(() => giveOrder(job, "stop"));
  await awaitJob(job.id, "ended");
}

async function lend(purpose: Purpose, fileName: string): Promise<void> {
  await dropSheet(TOUR_WORKFLOW, purpose, new File([(await api.getDemo())[purpose]], fileName));
}

export function listStops(): Stop[] {
  const clerk = t("Let a clerk show it", "Laisser un agent la montrer");
  const rows: Stop["helps"][number] = [
    t("Use tonight’s spreadsheet", "Prendre le tableur du soir"),
    () => lend("rows", "ce-soir.csv"),
  ];
  return [
    {
      page: "record",
      title: t("Show the task", "Montrez la tâche"),
      words: t(
        "This is Eqonomize, a real accounting program, with invented patients. Start recording, click the green “income” icon, fill in this payment, click OK, press Ctrl+S, and stop.",
        "Voici Eqonomize, un vrai logiciel de comptabilité, avec des patients inventés. Lancez l’enregistrement, cliquez sur l’icône verte « revenu », saisissez ce paiement, cliquez sur OK, faites Ctrl+S, puis arrêtez.",
      ),
      row: 1,
      helps: [[clerk, () => haveRowShown(1)]],
    },
    {
      page: "record",
      title: t("Show it again", "Montrez-la encore"),
      words: t(
        "The same way, with other values. Description takes the invoice, and Débiteur the patient.",
        "De la même façon, avec d’autres valeurs. Description reçoit la facture, et Débiteur le patient.",
      ),
      row: 2,
      helps: [[clerk, () => haveRowShown(2)]],
    },
    {
      page: "record",
      title: t("Say what varies", "Dites ce qui varie"),
      words: t(
        "Under the screen, give the spreadsheet that those two rows came from, then build the workflow.",
        "Sous l’écran, donnez le tableur d’où venaient ces deux lignes, puis construisez la tâche.",
      ),
      helps: [
        [t("Use that spreadsheet", "Prendre ce tableur"), () => lend("shown", "exemples.csv")],
      ],
    },
    {
      page: "edit",
      title: t("Read what it understood", "Lisez ce qu’il a compris"),
      words: t(
        "It learned all this from pixels. Choose a step, look at the graph, or show it a target anew.",
        "Il a tout appris des pixels. Choisissez une étape, regardez le graphe, ou remontrez-lui une cible.",
      ),
      helps: [],
    },
    {
      page: "test",
      title: t("Test it, and deploy it", "Testez, puis déployez"),
      words: t(
        "A dry run fills in the form with a new row, and backs out before saving. Once it has passed, deploy.",
        "Un test à blanc remplit le formulaire avec une nouvelle ligne, et ressort sans enregistrer. S’il réussit, déployez.",
      ),
      helps: [rows],
    },
    {
      page: "run",
      title: t("Upset it, and run", "Dérangez-le, et lancez"),
      words: t(
        "Move the window or change its theme. Then tick “Ask me nothing”, and start the run.",
        "Déplacez la fenêtre ou changez son thème. Puis cochez « Ne rien me demander », et lancez l’exécution.",
      ),
      helps: [
        [t("Move the window", "Déplacer la fenêtre"), () => api.changeDemoLook("moved")],
        [t("Dark theme", "Thème sombre"), () => api.changeDemoLook("dark")],
        rows,
      ],
    },
    {
      page: "review",
      title: t("Settle the exception", "Réglez l’exception"),
      words: t(
        "One row names a cash desk that does not exist. The robot did not take a look-alike: see its film, and settle it.",
        "Une ligne nomme une régie qui n’existe pas. Le robot n’a pas pris celle qui lui ressemble : voyez son film, et réglez-la.",
      ),
      helps: [],
    },
  ];
}
