import type { ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { ROLES } from "../../store/session";
import { Choice } from "../../ui/controls";
import { Field, valueIn } from "../../ui/Form";

const SHORTEST_PASSWORD = 12;

export function NewName({ label }: { label: string }): ReactElement {
  return (
    <Field
      label={label}
      name="name"
      pattern="\s*[A-Za-z0-9][A-Za-z0-9._@\-]{0,63}\s*"
      title={t(
        "Letters without accents, digits, dots and dashes; no space",
        "Lettres sans accents, chiffres, points et tirets ; pas d’espace",
      )}
    />
  );
}

export function NewPassword(): ReactElement {
  const kind = { type: "password", autoComplete: "new-password", minLength: SHORTEST_PASSWORD };
  return (
    <>
      <Field
        {...kind}
        name="new"
        label={t(
          `New password (${SHORTEST_PASSWORD} characters or more)`,
          `Nouveau mot de passe (${SHORTEST_PASSWORD} caractères ou plus)`,
        )}
      />
      <Field {...kind} name="again" label={t("The same again", "Le même, à nouveau")} />
    </>
  );
}

export function newPasswordIn(form: HTMLFormElement): string {
  if (valueIn(form, "new") === valueIn(form, "again")) return valueIn(form, "new");
  throw new Error(t("The two passwords differ.", "Les deux mots de passe diffèrent."));
}

/** Throws it again, in the person's language if it is about a guess. */
export function explainRefusal(error: unknown): never {
  if (api.failedWith(error, 401) || api.failedWith(error, 403))
    throw new Error(
      t("The name or the password is wrong.", "L’identifiant ou le mot de passe est incorrect."),
    );
  if (api.failedWith(error, 429))
    throw new Error(
      t(
        "Too many tries. Wait a few minutes, then try again.",
        "Trop d’essais. Attendez quelques minutes, puis réessayez.",
      ),
    );
  throw error;
}

export function roleName(role: api.Role): string {
  return {
    viewer: t("Viewer", "Lecteur"),
    operator: t("Operator", "Opérateur"),
    author: t("Author", "Auteur"),
    administrator: t("Administrator", "Administrateur"),
  }[role];
}

export function RoleChoice(props: {
  label: string;
  value: api.Role;
  onChange: (role: api.Role) => void;
  hidesLabel?: boolean;
  disabled?: boolean;
}): ReactElement {
  return <Choice<api.Role> {...props} options={ROLES.map((role) => [role, roleName(role)])} />;
}
