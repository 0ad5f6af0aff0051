import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { Badge, Button, Card, Notice, TextField, type Tone } from "../../ui/controls";
import { useDoing, useLoad, usePoll } from "../../ui/hooks";

const PULLING_REST_MS = 500;

function purposeOf({ name, purpose }: api.LocalModel): string {
  const inFrench: Record<string, string> = {
    clip: "Reconnaît les écrans à leur aspect",
    owlv2: "Trouve des éléments d’après des mots",
    ppocr: "Relit les identifiants",
  };
  return t(purpose, inFrench[name] ?? purpose);
}

interface Props {
  model: api.LocalModel;
  folder: string;
  onChanged: () => void;
}

function LocalModel({ model, folder, onChanged }: Props): ReactElement {
  const { name, title, state, percent } = model;
  const { attempt, problem } = useDoing();
  const looks: Record<typeof state, [Tone, string]> = {
    absent: ["plain", t("Not installed", "Non installé")],
    partial: ["warning", t("Partly fetched", "En partie téléchargé")],
    installed: ["good", t("Installed", "Installé")],
    unusable: ["bad", t("Cannot be used", "Inutilisable")],
  };
  const action = (verb: string, work: () => Promise<unknown>): ReactElement => (
    <Button label={`${verb} ${title}`} onClick={() => attempt(() => work().then(onChanged))}>
      {verb}
    </Button>
  );
  const remove = (): Promise<unknown> => api.removeLocalModel(name);
  return (
    <section className="stack local-model" aria-label={title}>
      <div className="line spread">
        <strong>{title}</strong>
        <Badge tone={looks[state][0]}>{looks[state][1]}</Badge>
      </div>
      <p>
        {purposeOf(model)}
        <span className="faint">
          {` · ${model.megabytes} ${t("MB", "Mo")} · ${model.repository} · `}
          {t("Licence: ", "Licence : ") + model.licence}
        </span>
      </p>
      <Notice>{problem ?? model.problem ?? model.trouble}</Notice>
      <div className="line">
        {percent !== undefined ? (
          <>
            <progress aria-label={title} max={100} value={percent} />
            {action(t("Stop", "Arrêter"), remove)}
          </>
        ) : (
          <>
            {state !== "installed" &&
              action(
                state === "partial" ? t("Resume", "Reprendre") : t("Install", "Installer"),
                () => api.pullLocalModel(name, folder || undefined),
              )}
            {state !== "absent" && action(t("Remove", "Retirer"), remove)}
          </>
        )}
      </div>
    </section>
  );
}

export function LocalModels(): ReactElement {
  const { value, problem, reload } = useLoad(api.getLocalModels, "");
  const [folder, setFolder] = useState("");
  const isPulling = value?.models.some(({ percent }) => percent !== undefined);
  usePoll(async () => reload(), isPulling ? PULLING_REST_MS : undefined);
  return (
    <Card title={t("Small models, on this machine", "Petits modèles, sur cette machine")}>
      <Notice>{problem}</Notice>
      <TextField
        label={t(
          "Install from this folder of the server, and download nothing",
          "Installer depuis ce dossier du serveur, sans rien télécharger",
        )}
        value={folder}
        onChange={(text) => setFolder(text.trim())}
      />
      {value?.models.map((model) => (
        <LocalModel key={model.name} model={model} folder={folder} onChanged={reload} />
      ))}
    </Card>
  );
}
