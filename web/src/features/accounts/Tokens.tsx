import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { formatTime, t } from "../../model/language";
import { Button, Card, Notice, Table } from "../../ui/controls";
import { useConfirm } from "../../ui/Dialog";
import { Form, valueIn } from "../../ui/Form";
import { useDoing } from "../../ui/hooks";
import { NewName, RoleChoice, roleName } from "./fields";

export function Tokens({
  tokens,
  reload,
}: {
  tokens: api.Holder[];
  reload: () => void;
}): ReactElement {
  const [role, setRole] = useState<api.Role>("viewer");
  const [made, setMade] = useState<string>();
  const [confirm, confirmation] = useConfirm();
  const { attempt, problem } = useDoing();
  const add = async (form: HTMLFormElement): Promise<void> => {
    setMade((await api.addToken(valueIn(form, "name"), role)).token);
    form.reset();
    reload();
  };
  const verb = t("Revoke", "Révoquer");
  const revoke = (name: string): void =>
    confirm(
      {
        title: t(`Revoke ${name}?`, `Révoquer ${name} ?`),
        words: t("Whatever uses it is refused at once.", "Ce qui l’utilise est refusé aussitôt."),
        verb,
      },
      () => {
        setMade(undefined);
        attempt(() => api.revokeToken(name).then(reload));
      },
    );
  return (
    <Card title={t("Tokens for programs", "Jetons pour les programmes")}>
      <Form onSubmit={(form) => attempt(() => add(form))}>
        <NewName label={t("Name of a new token", "Nom d’un nouveau jeton")} />
        <RoleChoice label={t("Its role", "Son rôle")} value={role} onChange={setRole} />
        <button className="primary">{t("Make the token", "Créer le jeton")}</button>
      </Form>
      <Notice>{problem}</Notice>
      {made && (
        <Notice tone="good">
          <dl className="to-copy">
            <dt>
              {t("Copy it now: it will not show again.", "Copiez-le : il ne s’affichera plus.")}
            </dt>
            <dd>{made}</dd>
          </dl>
        </Notice>
      )}
      {tokens.length > 0 && (
        <Table
          label={t("Tokens", "Jetons")}
          headings={[
            t("Name", "Nom"),
            t("Role", "Rôle"),
            t("Made", "Créé le"),
            t("By", "Par"),
            t("Action", "Action"),
          ]}
        >
          {tokens.map((token) => (
            <tr key={token.name}>
              <th scope="row">{token.name}</th>
              <td>{roleName(token.role)}</td>
              <td>{formatTime(token.created)}</td>
              <td>{token.by}</td>
              <td>
                <Button label={`${verb} ${token.name}`} onClick={() => revoke(token.name)}>
                  {verb}
                </Button>
              </td>
            </tr>
          ))}
        </Table>
      )}
      {confirmation}
    </Card>
  );
}
