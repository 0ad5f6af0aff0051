import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { describeStep } from "../../model/describe";
import { formatTime, t } from "../../model/language";
import { edit } from "../../store/editor";
import { Badge, Button, Card, Choice, Notice, Table } from "../../ui/controls";
import { useConfirm } from "../../ui/Dialog";
import { useDoing, useLoad } from "../../ui/hooks";
import { useVersion, type PageProps } from "../workflows/page";

function Difference({ name, numbers }: { name: string; numbers: number[] }): ReactElement {
  const [chosen, setChosen] = useState<{ from?: number; to?: number }>({});
  const { to = numbers[0] ?? 1, from = numbers[1] ?? to } = chosen;
  const { value, problem } = useLoad(() => api.getDifference(name, from, to), `${from} ${to}`);
  const [older, newer] = [useVersion(name, from), useVersion(name, to)];
  const options = numbers.map((number): [number, string] => [number, String(number)]);
  const marks = {
    added: <Badge tone="good">{t("Added", "Ajoutée")}</Badge>,
    removed: <Badge tone="bad">{t("Removed", "Retirée")}</Badge>,
    changed: <Badge tone="info">{t("Changed", "Modifiée")}</Badge>,
  };
  return (
    <Card title={t("Difference", "Différence")}>
      <div className="line">
        <Choice
          label={t("From version", "De la version")}
          value={from}
          options={options}
          onChange={(next) => setChosen({ to, from: next })}
        />
        <Choice
          label={t("To version", "À la version")}
          value={to}
          options={options}
          onChange={(next) => setChosen({ from, to: next })}
        />
      </div>
      <Notice>{problem}</Notice>
      {value?.changes.length === 0 && <p>{t("They do the same.", "Elles font la même chose.")}</p>}
      <ul className="stack bare">
        {value?.changes.map(({ change, was = 0, is = 0, parts }, index) => {
          const step = is ? newer?.edges[is - 1] : older?.edges[was - 1];
          return (
            <li key={index}>
              {marks[change]}{" "}
              {step
                ? `${is || was}. ${describeStep(step)}`
                : t("The workflow itself", "La tâche elle-même")}{" "}
              <span className="faint">{parts?.join(", ")}</span>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}

export function Versions({
  name,
  workflow,
  versions,
  reload,
  onEdit,
}: PageProps & { onEdit: () => void }): ReactElement {
  const [confirm, confirmation] = useConfirm();
  const { attempt, problem } = useDoing();
  const newestFirst = versions.toReversed();
  const rollBack = (version: number): void =>
    confirm(
      {
        title: t(`Roll back to version ${version}`, `Revenir à la version ${version}`),
        words: t(
          "A copy of it is deployed at once. It must earn its autonomy again. No version is lost.",
          "Une copie en est déployée aussitôt. Elle devra regagner son autonomie. Aucune version n’est perdue.",
        ),
        verb: t("Roll back", "Y revenir"),
      },
      () => attempt(() => api.rollBack(name, version).then(reload)),
    );
  const restore = async (version: number): Promise<void> => {
    const document = await api.getVersion(name, version);
    edit(name, () => document);
    onEdit();
  };
  return (
    <div className="columns">
      <Card title={t("Versions", "Versions")}>
        <Table
          label={t("Versions", "Versions")}
          headings={[
            t("Version", "Version"),
            t("Made", "Créée"),
            t("State", "État"),
            t("Actions", "Actions"),
          ]}
        >
          {newestFirst.map(({ version, time, user, words, tested, deployed }) => (
            <tr key={version}>
              <th scope="row">{version}</th>
              <td>
                {formatTime(time)}, {user}
                <div className="faint">{words}</div>
              </td>
              <td>
                {version === workflow.deployed ? (
                  <Badge tone="good">{t("Deployed", "Déployée")}</Badge>
                ) : (
                  <Badge>
                    {deployed
                      ? t("Ran before", "A servi")
                      : tested
                        ? t("Tested draft", "Brouillon testé")
                        : t("Draft", "Brouillon")}
                  </Badge>
                )}
              </td>
              <td>
                <div className="line">
                  {deployed && version !== workflow.deployed && (
                    <Button onClick={() => rollBack(version)}>{t("Roll back", "Y revenir")}</Button>
                  )}
                  {version !== workflow.newest && (
                    <Button onClick={() => attempt(() => restore(version))}>
                      {t("Edit from it", "Repartir de là")}
                    </Button>
                  )}
                </div>
              </td>
            </tr>
          ))}
        </Table>
        <Notice>{problem}</Notice>
      </Card>
      <Difference name={name} numbers={newestFirst.map(({ version }) => version)} />
      {confirmation}
    </div>
  );
}
