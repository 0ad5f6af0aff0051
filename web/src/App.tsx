import { useEffect, type ReactElement } from "react";
import type { Role } from "./api";
import { AccountsPage } from "./features/accounts/AccountsPage";
import { Identity } from "./features/accounts/Identity";
import { SignIn } from "./features/accounts/SignIn";
import { DesktopsPage } from "./features/desktops/DesktopsPage";
import { QueuePage } from "./features/fleet/QueuePage";
import { RobotsPage } from "./features/fleet/RobotsPage";
import { SchedulesPage } from "./features/fleet/SchedulesPage";
import { FreezeDialog } from "./features/jobs/FreezeDialog";
import { ModelsPage } from "./features/models/ModelsPage";
import { Tour } from "./features/tour/Tour";
import { WorkflowPages } from "./features/workflows/WorkflowPages";
import { WorkflowsPage } from "./features/workflows/WorkflowsPage";
import { speak, t, type Language } from "./model/language";
import { isActive, refreshJobs, useJobs } from "./store/jobs";
import { addressOf, addressOfSection, useRoute } from "./store/route";
import { greet, holds, useMe, usePreferences, useServer, type Theme } from "./store/session";
import { Choice, Notice } from "./ui/controls";
import { useLoad, usePoll } from "./ui/hooks";

const BUSY_REST_MS = 250;
const IDLE_REST_MS = 2000;

function Activity(): ReactElement {
  const jobs = useJobs((state) => state.jobs).filter(isActive);
  const problem = usePoll(refreshJobs, jobs.length ? BUSY_REST_MS : IDLE_REST_MS);
  const kinds = {
    recording: ["record", t("Recording", "Enregistrement")],
    build: ["record", t("Building", "Construction")],
    test: ["test", t("Testing", "Test")],
    run: ["run", t("Running", "Exécution")],
  } as const;
  return (
    <>
      <Notice>{problem}</Notice>
      {jobs.map(({ id, kind, workflow }) => (
        <a key={id} className="badge warning" href={addressOf(workflow, kinds[kind][0])}>
          ● {kinds[kind][1]} · {workflow}
        </a>
      ))}
    </>
  );
}

export function App(): ReactElement {
  const { language, theme } = usePreferences();
  const { name, page, section } = useRoute();
  const isDemo = useServer((server) => server.is_demo);
  const { problem } = useLoad(greet, "");
  const { me } = useMe();
  const seesJobs = holds(me, "operator");
  speak(language);
  const sections: [id: string, title: string, page: () => ReactElement, least: Role][] = [
    ["queue", t("Queue", "File d’attente"), QueuePage, "viewer"],
    ["robots", t("Robots", "Robots"), RobotsPage, "viewer"],
    ["schedules", t("Schedules", "Planifications"), SchedulesPage, "operator"],
    ["desktops", t("Windows desktops", "Postes Windows"), DesktopsPage, "administrator"],
    ["models", t("Models", "Modèles"), ModelsPage, "administrator"],
    ["accounts", t("Accounts", "Comptes"), AccountsPage, "administrator"],
  ];
  const offered = sections.filter(([, , , least]) => holds(me, least));
  const Section = offered.find(([id]) => id === section)?.[2] ?? WorkflowsPage;
  useEffect(() => {
    document.documentElement.lang = language;
    document.documentElement.dataset.theme = theme;
  }, [language, theme]);
  return (
    <>
      <header className="line spread">
        <a className="brand" href="#/">
          <img src="/icon.svg" alt="" /> RPA Vision
        </a>
        <div className="line">
          {seesJobs && <Activity />}
          {!isDemo &&
            offered.map(([id, title]) => (
              <a key={id} href={addressOfSection(id)}>
                {title}
              </a>
            ))}
          {me && me.kind !== "owner" && <Identity me={me} />}
          <Choice<Language>
            hidesLabel
            label={t("Language", "Langue")}
            value={language}
            options={[
              ["fr", "Français"],
              ["en", "English"],
            ]}
            onChange={(next) => usePreferences.setState({ language: next })}
          />
          <Choice<Theme>
            hidesLabel
            label={t("Theme", "Thème")}
            value={theme}
            options={[
              ["system", t("System theme", "Thème du système")],
              ["light", t("Light", "Clair")],
              ["dark", t("Dark", "Sombre")],
            ]}
            onChange={(next) => usePreferences.setState({ theme: next })}
          />
        </div>
      </header>
      {isDemo && <Tour />}
      <main>
        <Notice>{problem}</Notice>
        {me === null && <SignIn />}
        {me && (name ? <WorkflowPages key={name} name={name} page={page} /> : <Section />)}
      </main>
      {seesJobs && <FreezeDialog />}
    </>
  );
}
