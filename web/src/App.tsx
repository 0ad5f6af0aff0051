import { useEffect, useId, useState, type ReactElement } from "react";
import * as api from "./api";
import { DesktopsPage } from "./features/desktops/DesktopsPage";
import { FreezeDialog } from "./features/jobs/FreezeDialog";
import { ModelsPage } from "./features/models/ModelsPage";
import { Tour } from "./features/tour/Tour";
import { WorkflowPages } from "./features/workflows/WorkflowPages";
import { WorkflowsPage } from "./features/workflows/WorkflowsPage";
import { speak, t, type Language } from "./model/language";
import { isActive, refreshJobs, useJobs } from "./store/jobs";
import { addressOf, addressOfSection, useRoute } from "./store/route";
import { usePreferences, useServer, type Theme } from "./store/session";
import { Card, Choice, Notice } from "./ui/controls";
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

function SignIn({ onToken }: { onToken: () => void }): ReactElement {
  const [token, setToken] = useState("");
  const id = useId();
  return (
    <div className="stack narrow">
      <h1>{t("Sign in", "Connexion")}</h1>
      <Card title={t("This page needs rpav’s token", "Cette page a besoin du jeton de rpav")}>
        <p>
          {t(
            "Open RPA Vision from your desktop’s menu, or follow the address that rpav printed, or paste the token here.",
            "Ouvrez RPA Vision depuis le menu de votre bureau, ou suivez l’adresse affichée par rpav, ou collez le jeton ici.",
          )}
        </p>
        <form
          className="line bottom"
          onSubmit={(event) => {
            event.preventDefault();
            api.keepToken(token.trim());
            setToken("");
            onToken();
          }}
        >
          <div className="field">
            <label htmlFor={id}>{t("Token", "Jeton")}</label>
            <input
              id={id}
              type="password"
              required
              pattern="\s*[!-~]+\s*"
              value={token}
              onChange={(event) => setToken(event.target.value)}
            />
          </div>
          <button className="primary">{t("Sign in", "Se connecter")}</button>
        </form>
      </Card>
    </div>
  );
}

async function greetServer(): Promise<boolean> {
  try {
    useServer.setState(await api.getScreens());
    return true;
  } catch (error) {
    if (api.failedWith(error, 401)) return false;
    throw error;
  }
}

export function App(): ReactElement {
  const { language, theme } = usePreferences();
  const { name, page, section } = useRoute();
  const isDemo = useServer((server) => server.is_demo);
  const { value: isSignedIn, problem, reload } = useLoad(greetServer, "");
  speak(language);
  const sections: [id: string, title: string, page: () => ReactElement][] = [
    ["desktops", t("Windows desktops", "Postes Windows"), DesktopsPage],
    ["models", t("Models", "Modèles"), ModelsPage],
  ];
  const Section = sections.find(([id]) => id === section)?.[2] ?? WorkflowsPage;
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
          {isSignedIn && <Activity />}
          {isSignedIn &&
            !isDemo &&
            sections.map(([id, title]) => (
              <a key={id} href={addressOfSection(id)}>
                {title}
              </a>
            ))}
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
        {isSignedIn === false && <SignIn onToken={reload} />}
        {isSignedIn && (name ? <WorkflowPages key={name} name={name} page={page} /> : <Section />)}
      </main>
      <FreezeDialog />
    </>
  );
}
