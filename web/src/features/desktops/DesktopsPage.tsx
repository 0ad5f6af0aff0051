import type { ReactElement } from "react";
import * as api from "../../api";
import { formatTime, t } from "../../model/language";
import { useServer } from "../../store/session";
import { Badge, Button, Notice, Table, type Tone } from "../../ui/controls";
import { useConfirm } from "../../ui/Dialog";
import { useDoing, useLoad, usePolled } from "../../ui/hooks";
import { Pairing } from "./Pairing";

// An agent tells how it is each second.
const REST_MS = 1000;

function StatusBadge({ status }: { status: api.AgentStatus }): ReactElement {
  const looks: Record<api.AgentStatus, [Tone, string]> = {
    unpaired: ["info", t("Its code is unused", "Code non utilisé")],
    offline: ["plain", t("Not connected", "Non connecté")],
    ok: ["good", t("Connected", "Connecté")],
    frozen_suspected: ["warning", t("Seems frozen", "Semble figé")],
    locked: ["warning", t("Locked", "Verrouillé")],
  };
  return <Badge tone={looks[status][0]}>{looks[status][1]}</Badge>;
}

function Agents({ agents }: { agents: api.Agent[] }): ReactElement {
  const [confirm, confirmation] = useConfirm();
  const { attempt, problem } = useDoing();
  const verb = t("Revoke", "Révoquer");
  const revoke = (name: string): void =>
    confirm(
      {
        title: t(`Revoke ${name}?`, `Révoquer ${name} ?`),
        words: t(
          "Its link is cut at once, even in the middle of a row. It then needs a new code.",
          "Sa liaison est coupée aussitôt, même au milieu d’une ligne. Il lui faudra un nouveau code.",
        ),
        verb,
      },
      () => attempt(() => api.revokeAgent(name)),
    );
  return (
    <div className="card">
      <Notice>{problem}</Notice>
      <Table
        label={t("Desktops", "Postes")}
        headings={[
          t("Name", "Nom"),
          t("State", "État"),
          t("Paired", "Associé le"),
          t("Action", "Action"),
        ]}
      >
        {agents.map(({ name, status, paired }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>
              <StatusBadge status={status} />
            </td>
            <td>{paired ? formatTime(paired) : "–"}</td>
            <td>
              <Button label={`${verb} ${name}`} onClick={() => revoke(name)}>
                {verb}
              </Button>
            </td>
          </tr>
        ))}
      </Table>
      {confirmation}
    </div>
  );
}

export function DesktopsPage(): ReactElement {
  const { value: seen, problem } = usePolled(
    async () => ({ known: await api.getAgents(), now: Date.now() }),
    REST_MS,
  );
  const agents = seen?.known.agents ?? [];
  // Each paired agent is a screen on the other pages.
  useLoad(
    async () => useServer.setState(await api.getScreens()),
    JSON.stringify(agents.filter(({ paired }) => paired).map(({ name }) => name)),
  );
  return (
    <div className="stack narrow">
      <h1>{t("Windows desktops", "Postes Windows")}</h1>
      <p>
        {t(
          "Léa is the robot’s eyes and hands on a Windows desktop. She sends its screen to this server only while you watch it, record on it or run a workflow on it.",
          "Léa prête ses yeux et ses mains au robot sur un poste Windows. Elle n’en envoie l’écran à ce serveur que lorsque vous le regardez, y enregistrez ou y exécutez une tâche.",
        )}
      </p>
      <Notice>{problem ?? seen?.known.problem}</Notice>
      {seen && <Pairing {...seen} />}
      {agents.length > 0 && <Agents agents={agents} />}
    </div>
  );
}
