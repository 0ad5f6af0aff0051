import type { ReactElement } from "react";
import { t } from "../../model/language";
import { Button, Notice } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Field, Form, valueIn } from "../../ui/Form";
import { useDoing } from "../../ui/hooks";
import { NewPassword, newPasswordIn } from "./fields";

interface Props {
  name: string;
  asksCurrent?: boolean;
  change: (password: string, current: string) => Promise<unknown>;
  onClose: () => void;
}

export function PasswordDialog({ name, asksCurrent, change, onClose }: Props): ReactElement {
  const { attempt, problem } = useDoing();
  const send = async (form: HTMLFormElement): Promise<void> => {
    await change(newPasswordIn(form), valueIn(form, "current"));
    onClose();
  };
  return (
    <Dialog title={t(`Password of ${name}`, `Mot de passe de ${name}`)} onClose={onClose}>
      <Form className="stack" onSubmit={(form) => attempt(() => send(form))}>
        {asksCurrent && (
          <Field
            label={t("Current password", "Mot de passe actuel")}
            name="current"
            type="password"
            autoComplete="current-password"
          />
        )}
        <NewPassword />
        <p className="faint">
          {t(
            "The sessions that were opened with the former one end.",
            "Les sessions ouvertes avec l’ancien prennent fin.",
          )}
        </p>
        <Notice>{problem}</Notice>
        <div className="line end">
          <Button onClick={onClose}>{t("Cancel", "Annuler")}</Button>
          <button className="primary">{t("Change it", "Le changer")}</button>
        </div>
      </Form>
    </Dialog>
  );
}
