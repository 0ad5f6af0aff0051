import type { ReactElement } from "react";
import {
  addVariable,
  changeVariable,
  removeVariable,
  renameVariable,
  stepsUsing,
} from "../../model/edits";
import { t } from "../../model/language";
import type { Variable, VariableType } from "../../model/workflow";
import { Button, Card, Choice, ListField, Table, TextField, Tick } from "../../ui/controls";
import { useConfirm } from "../../ui/Dialog";
import type { Editing } from "./editing";

function Line({
  workflow,
  hasRun,
  change,
  variable,
}: Editing & { variable: Variable }): ReactElement {
  const { name } = variable;
  const types: [VariableType, string][] = [
    ["text", t("Text", "Texte")],
    ["identifier", t("Identifier", "Identifiant")],
    ["amount", t("Amount", "Montant")],
    ["date", t("Date", "Date")],
    ["choice", t("Choice", "Choix")],
    ["secret", t("Secret", "Secret")],
    ["table", t("Table", "Tableau")],
  ];
  const users = stepsUsing(workflow, name);
  const [confirm, confirmation] = useConfirm();
  const doubt = {
    title: t(
      "Rows that were entered will count as new",
      "Les lignes déjà saisies passeront pour nouvelles",
    ),
    words: t(
      "The robot remembers rows under their columns’ names, keys too. Once this column is renamed, run only files that hold no row that was entered before.",
      "Le robot retient les lignes sous le nom de leurs colonnes, clé comprise. Une fois celle-ci renommée, ne lui donnez que des fichiers sans aucune ligne déjà saisie.",
    ),
    verb: t("Rename it", "La renommer"),
  };
  const rename = (to: string): void => {
    const apply = (): void => change((former) => renameVariable(former, name, to.trim()));
    if (hasRun) confirm(doubt, apply);
    else apply();
  };
  const key = workflow.business_key ?? [];
  const set = (part: Partial<Variable>): void =>
    change((former) => changeVariable(former, name, part));
  const setKey = (isPart: boolean): void =>
    change((former) => ({
      ...former,
      business_key: isPart ? [...key, name] : key.filter((each) => each !== name),
    }));
  return (
    <tr>
      <td>
        <TextField
          hidesLabel
          label={t(`Name of ${name}`, `Nom de ${name}`)}
          disabled={variable.vault}
          value={name}
          onChange={rename}
        />
        {confirmation}
      </td>
      <td>
        <Choice
          hidesLabel
          label={t(`Type of ${name}`, `Type de ${name}`)}
          disabled={variable.vault || variable.converted}
          value={variable.type}
          options={types}
          onChange={(type) => set({ type, notation: undefined, choices: undefined })}
        />
        {variable.type === "choice" && (
          <ListField
            label={t("Allowed values", "Valeurs permises")}
            value={variable.choices}
            onChange={(choices) => set({ choices })}
          />
        )}
      </td>
      <td>
        {variable.vault
          ? t("The vault", "Le coffre")
          : variable.read
            ? t("The screen", "L’écran")
            : t("The spreadsheet", "Le tableur")}
      </td>
      <td>{users.join(", ") || "–"}</td>
      <td>
        <Tick
          hidesLabel
          label={t(`${name} tells rows apart`, `${name} distingue les lignes`)}
          disabled={variable.vault || variable.read}
          value={key.includes(name)}
          onChange={setKey}
        />
      </td>
      <td>
        <Button
          look="quiet"
          disabled={users.length > 0}
          label={t(`Remove ${name}`, `Retirer ${name}`)}
          onClick={() => change((former) => removeVariable(former, name))}
        >
          ✕
        </Button>
      </td>
    </tr>
  );
}

export function Variables(editing: Editing): ReactElement {
  const { workflow, change } = editing;
  const names = workflow.variables.map(({ name }) => name);
  const add = (): void => {
    let number = names.length + 1;
    while (names.includes(`variable ${number}`)) number++;
    change((former) => addVariable(former, { name: `variable ${number}`, type: "text" }));
  };
  return (
    <Card
      title={t("Variables", "Variables")}
      actions={<Button onClick={add}>{t("Add a variable", "Ajouter une variable")}</Button>}
    >
      <Table
        label={t("Variables", "Variables")}
        headings={[
          t("Name, as in the spreadsheet", "Nom, comme dans le tableur"),
          t("Type", "Type"),
          t("Comes from", "Vient de"),
          t("Steps", "Étapes"),
          t("Key", "Clé"),
          t("Remove", "Retirer"),
        ]}
      >
        {workflow.variables.map((variable, index) => (
          <Line key={index} {...editing} variable={variable} />
        ))}
      </Table>
      <p className="faint">
        {t(
          "A row is never entered twice. It is known by its key, such as an invoice’s number, or else by all its columns.",
          "Une ligne n’est jamais saisie deux fois. Elle est reconnue à sa clé, un numéro de facture par exemple, ou sinon à toutes ses colonnes.",
        )}
      </p>
      <div className="line">
        <Choice
          label={t(
            "For the loop, lines are one row when they share",
            "Pour la boucle, des sous-lignes font une ligne si elles partagent",
          )}
          value={workflow.row_key}
          options={[
            [undefined, t("Nothing: each is a row", "Rien : chacune est une ligne")],
            ...[...new Set([...names, workflow.row_key ?? ""])]
              .filter(Boolean)
              .map((name): [string, string] => [name, name]),
          ]}
          onChange={(row_key) => change((former) => ({ ...former, row_key }))}
        />
      </div>
    </Card>
  );
}
