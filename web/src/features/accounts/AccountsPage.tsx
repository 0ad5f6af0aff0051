import type { ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { Notice } from "../../ui/controls";
import { useLoad } from "../../ui/hooks";
import { Accounts, NewAccount } from "./Accounts";
import { Tokens } from "./Tokens";

export function AccountsPage(): ReactElement {
  const { value, problem, reload } = useLoad(api.getAccounts, "");
  return (
    <div className="stack narrow">
      <h1>{t("Accounts", "Comptes")}</h1>
      <p>
        {t(
          "A viewer sees figures, and no patient. An operator also runs workflows and settles rows. An author also records, edits and deploys. An administrator also keeps the accounts, desktops and models.",
          "Un lecteur voit les chiffres, et aucun patient. Un opérateur, en plus, exécute les tâches et règle les lignes. Un auteur les montre, les modifie et les déploie. Un administrateur gère aussi les comptes, les postes et les modèles.",
        )}
      </p>
      <Notice>{problem}</Notice>
      {value && (
        <>
          {value.accounts.length > 0 && <Accounts accounts={value.accounts} reload={reload} />}
          <NewAccount accounts={value.accounts} reload={reload} />
          <Tokens tokens={value.tokens} reload={reload} />
        </>
      )}
    </div>
  );
}
