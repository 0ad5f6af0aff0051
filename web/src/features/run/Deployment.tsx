import type { ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { addressOf } from "../../store/route";
import { useMay } from "../../store/session";
import { Button, Card, Notice } from "../../ui/controls";
import { useDoing } from "../../ui/hooks";
import type { PageProps } from "../workflows/page";
import { tellStanding } from "../workflows/standing";

export function Deployment({
  name,
  workflow: { newest, deployed, standing },
  versions,
  reload,
}: PageProps): ReactElement {
  const { attempt, problem } = useDoing();
  const mayDeploy = useMay("author");
  const isTested = versions.some(({ version, tested }) => version === newest && tested);
  return (
    <Card title={t("Deployment", "Déploiement")}>
      <p>
        <strong>
          {deployed
            ? t(`Version ${deployed} is deployed.`, `La version ${deployed} est déployée.`)
            : t("No version is deployed.", "Aucune version n’est déployée.")}
        </strong>{" "}
        {standing && tellStanding(standing)}
      </p>
      {mayDeploy && newest > deployed && (
        <div className="line">
          <Button
            look="primary"
            disabled={!isTested}
            onClick={() => attempt(() => api.deploy(name, newest).then(reload))}
          >
            {t(`Deploy version ${newest}`, `Déployer la version ${newest}`)}
          </Button>
          {!isTested && (
            <a href={addressOf(name, "test")}>
              {t("It must pass a test first.", "Elle doit d’abord réussir un test.")}
            </a>
          )}
        </div>
      )}
      {mayDeploy && standing?.may_be_approved && (
        <div className="line">
          <Button look="primary" onClick={() => attempt(() => api.approve(name).then(reload))}>
            {t("Let it run alone", "La laisser travailler seule")}
          </Button>
        </div>
      )}
      <Notice>{problem}</Notice>
    </Card>
  );
}
