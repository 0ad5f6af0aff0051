import type { ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { Card, Notice, TextField, Tick } from "../../ui/controls";
import { useConfirm } from "../../ui/Dialog";
import { useDoing, useLoad } from "../../ui/hooks";

const SERVICES = {
  VLLM: "vLLM, llama.cpp",
  OLLAMA: "Ollama",
  GROUNDING: "Grounding",
  OPENAI: "OpenAI",
  ANTHROPIC: "Anthropic",
  GEMINI: "Gemini",
};

function labelOf(name: string): string {
  const labels: Record<string, string> = {
    PROVIDERS: t("Services to ask, in order", "Services à interroger, dans l’ordre"),
    TIMEOUT: t("Seconds to wait for an answer", "Secondes d’attente d’une réponse"),
    ALLOW_CLOUD: t("Screens may go to a cloud", "Les écrans peuvent partir dans un cloud"),
    SHARE_GPU: t("Models take turns at one GPU", "Les modèles se relaient sur un même GPU"),
    PORT: t("Port, on this machine", "Port, sur cette machine"),
    URL: t("Address", "Adresse"),
    MODEL: t("Models, in order", "Modèles, dans l’ordre"),
    TEXT_MODEL: t("Models for text", "Modèles pour le texte"),
    DIALECT: t("Dialect, unless the name tells it", "Dialecte, si le nom ne l’indique pas"),
  };
  return labels[name.replace(/^[A-Z]+_/, "")] ?? name;
}

export function Providers(): ReactElement {
  const loaded = useLoad(api.getModelSettings, "");
  const { attempt, problem } = useDoing();
  const [confirm, confirmation] = useConfirm();
  const set = (name: string, value: string): void =>
    attempt(() => api.setModelSetting(name, value.trim() || undefined).then(loaded.reload));
  const doubt = {
    title: t("Let patients’ data leave the site?", "Laisser sortir les données des patients ?"),
    words: t(
      "Screenshots and records will be sent to the cloud services that you name.",
      "Des captures d’écran et des dossiers seront envoyés aux services en ligne que vous nommez.",
    ),
    verb: t("Allow it", "L’autoriser"),
  };
  const field = ({ name, value, usual, is_fixed }: api.ModelSetting): ReactElement => {
    const label = labelOf(name) + (is_fixed ? t(` (fixed by ${name})`, ` (fixé par ${name})`) : "");
    return usual === "false" ? (
      <Tick
        key={name}
        label={label}
        disabled={is_fixed}
        value={value?.toLowerCase() === "true"}
        onChange={(isOn) =>
          isOn && name === "VLM_ALLOW_CLOUD"
            ? confirm(doubt, () => set(name, "true"))
            : set(name, String(isOn))
        }
      />
    ) : (
      <TextField
        key={name}
        label={label}
        disabled={is_fixed}
        hint={usual}
        value={value ?? ""}
        onChange={(text) => set(name, text)}
      />
    );
  };
  const fieldsOf = (prefix: string): ReactElement[] =>
    loaded.value?.settings.filter(({ name }) => name.startsWith(`${prefix}_`)).map(field) ?? [];
  return (
    <Card title={t("Model servers", "Serveurs de modèles")}>
      <Notice>{loaded.problem ?? problem}</Notice>
      <p className="faint">
        {t(
          "No picture goes to a model until you name a service: vllm, ollama, grounding, openai, anthropic or gemini.",
          "Aucune image n’est montrée à un modèle tant que vous ne nommez pas un service : vllm, ollama, grounding, openai, anthropic ou gemini.",
        )}
      </p>
      {fieldsOf("VLM")}
      {Object.entries(SERVICES).map(([prefix, title]) => (
        <details key={prefix} aria-label={title}>
          <summary>{title}</summary>
          <div className="stack">{fieldsOf(prefix)}</div>
        </details>
      ))}
      {confirmation}
    </Card>
  );
}
