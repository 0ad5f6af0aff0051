import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { greet, useMe } from "../../store/session";
import { Button, Card, Notice } from "../../ui/controls";
import { Field, Form, valueIn } from "../../ui/Form";
import { useDoing, useLoad } from "../../ui/hooks";
import { explainRefusal } from "./fields";

async function enterWith(token: string): Promise<void> {
  api.keepToken(token);
  await greet();
  if (!useMe.getState().me) throw new Error(t("That token is not valid.", "Ce jeton est refusé."));
}

function ByPassword(): ReactElement {
  const { attempt, isBusy, problem } = useDoing();
  const signIn = async (form: HTMLFormElement): Promise<void> => {
    const asked = api.signIn(valueIn(form, "name"), valueIn(form, "password"));
    await enterWith((await asked.catch(explainRefusal)).token);
  };
  return (
    <Card title={t("With your account", "Avec votre compte")}>
      <Form onSubmit={(form) => attempt(() => signIn(form))}>
        <Field label={t("Name", "Identifiant")} name="name" autoComplete="username" autoFocus />
        <Field
          label={t("Password", "Mot de passe")}
          name="password"
          type="password"
          autoComplete="current-password"
        />
        <button className="primary" aria-disabled={isBusy}>
          {t("Sign in", "Se connecter")}
        </button>
      </Form>
      <Notice>{problem}</Notice>
    </Card>
  );
}

function ByToken({ hasAccounts }: { hasAccounts: boolean }): ReactElement {
  const { attempt, problem } = useDoing();
  return (
    <Card
      title={
        hasAccounts
          ? t("With a token", "Avec un jeton")
          : t("This page needs rpav’s token", "Cette page a besoin du jeton de rpav")
      }
    >
      {!hasAccounts && (
        <p>
          {t(
            "Open RPA Vision from your desktop’s menu, or follow the address that rpav printed, or paste the token here.",
            "Ouvrez RPA Vision depuis le menu de votre bureau, ou suivez l’adresse affichée par rpav, ou collez le jeton ici.",
          )}
        </p>
      )}
      <Form
        onSubmit={(form) => {
          attempt(() => enterWith(valueIn(form, "token").trim()));
          form.reset();
        }}
      >
        <Field label={t("Token", "Jeton")} name="token" type="password" pattern="\s*[!-~]+\s*" />
        <button className="primary">{t("Sign in", "Se connecter")}</button>
      </Form>
      <Notice>{problem}</Notice>
    </Card>
  );
}

export function SignIn(): ReactElement {
  const { value, problem } = useLoad(api.getSignIn, "");
  const [hasToken, setHasToken] = useState(false);
  return (
    <div className="stack narrow">
      <h1>{t("Sign in", "Connexion")}</h1>
      <Notice>{problem}</Notice>
      {value?.has_accounts && <ByPassword />}
      {value &&
        (hasToken || !value.has_accounts ? (
          <ByToken hasAccounts={value.has_accounts} />
        ) : (
          <div className="line">
            <Button look="quiet" onClick={() => setHasToken(true)}>
              {t("I have a token", "J’ai un jeton")}
            </Button>
          </div>
        ))}
    </div>
  );
}
