import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { formatTime, t } from "../../model/language";
import { Button, Card, Notice, Table } from "../../ui/controls";
import { useConfirm } from "../../ui/Dialog";
import { Form, valueIn } from "../../ui/Form";
import { useDoing } from "../../ui/hooks";
import { NewName, NewPassword, newPasswordIn, RoleChoice, roleName } from "./fields";
import { PasswordDialog } from "./PasswordDialog";

interface Props {
  accounts: api.Holder[];
  reload: () => void;
}

export function NewAccount({ accounts, reload }: Props): ReactElement {
  const [chosen, setChosen] = useState<api.Role>("operator");
  const { attempt, problem } = useDoing();
  const isFirst = accounts.length === 0;
  const role = isFirst ? "administrator" : chosen;
  const add = async (form: HTMLFormElement): Promise<void> => {
    await api.addAccount(valueIn(form, "name"), role, newPasswordIn(form));
    form.reset();
    reload();
  };
  return (
    <Card title={t("New account", "Nouveau compte")}>
      {isFirst && (
        <Notice tone="info">
          {t(
            "One desk needs no account. Once there is one, these pages always ask for a name and a password.",
            "Un poste seul n’a pas besoin de compte. Dès qu’il en existe un, ces pages demandent toujours un identifiant et un mot de passe.",
          )}
        </Notice>
      )}
      <Form onSubmit={(form) => attempt(() => add(form))}>
        <NewName label={t("Name", "Identifiant")} />
        <RoleChoice
          label={t("Role", "Rôle")}
          value={role}
          onChange={setChosen}
          disabled={isFirst}
        />
        <NewPassword />
        <button className="primary">{t("Add the account", "Ajouter le compte")}</button>
      </Form>
      <Notice>{problem}</Notice>
    </Card>
  );
}

export function Accounts({ accounts, reload }: Props): ReactElement {
  const [confirm, confirmation] = useConfirm();
  const { attempt, problem } = useDoing();
  const [resetting, setResetting] = useState<string>();
  const administrators = accounts.filter(({ role }) => role === "administrator");
  const last = administrators.length === 1 ? administrators[0]?.name : undefined;
  const verb = t("Remove", "Supprimer");
  const remove = (name: string): void =>
    confirm(
      {
        title: t(`Remove ${name}?`, `Supprimer ${name} ?`),
        words: t(
          "Its sessions end at once. The tokens that it made stay good until you revoke them.",
          "Ses sessions prennent fin aussitôt. Les jetons qu’il a créés restent valables tant que vous ne les révoquez pas.",
        ),
        verb,
      },
      () => attempt(() => api.removeAccount(name).then(reload)),
    );
  const give = (name: string, role: api.Role): void =>
    confirm(
      {
        title: t(`${name}: ${roleName(role)}?`, `${name} : ${roleName(role)} ?`),
        words: t("That person must sign in again.", "Cette personne devra se reconnecter."),
        verb: t("Change the role", "Changer le rôle"),
      },
      () => attempt(() => api.changeAccount(name, { role }).then(reload)),
    );
  return (
    <Card title={t("People", "Personnes")}>
      <Notice>{problem}</Notice>
      <Table
        label={t("Accounts", "Comptes")}
        headings={[
          t("Name", "Identifiant"),
          t("Role", "Rôle"),
          t("Added", "Ajouté le"),
          t("Actions", "Actions"),
        ]}
      >
        {accounts.map(({ name, role, created }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>
              <RoleChoice
                hidesLabel
                label={t(`Role of ${name}`, `Rôle de ${name}`)}
                value={role}
                disabled={name === last}
                onChange={(next) => give(name, next)}
              />
            </td>
            <td>{formatTime(created)}</td>
            <td>
              <div className="line">
                <Button
                  label={t(`Set the password of ${name}`, `Définir le mot de passe de ${name}`)}
                  onClick={() => setResetting(name)}
                >
                  {t("Set the password", "Définir le mot de passe")}
                </Button>
                <Button
                  label={`${verb} ${name}`}
                  disabled={name === last}
                  onClick={() => remove(name)}
                >
                  {verb}
                </Button>
              </div>
            </td>
          </tr>
        ))}
      </Table>
      {confirmation}
      {resetting && (
        <PasswordDialog
          name={resetting}
          change={(password) => api.changeAccount(resetting, { password }).then(reload)}
          onClose={() => setResetting(undefined)}
        />
      )}
    </Card>
  );
}
