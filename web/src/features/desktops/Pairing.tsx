import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { Button, Card, Notice } from "../../ui/controls";
import { saveAs } from "../../ui/files";
import { Field, Form, valueIn } from "../../ui/Form";
import { useDoing } from "../../ui/hooks";

const LONGEST_NAME = 63;

interface Offer extends api.Invitation {
  /** When an agent of that name was last paired: the code is spent once that changes. */
  paired?: number;
  endsAt: number;
}

function Steps({ offer, address }: { offer: Offer; address?: string }): ReactElement {
  const { attempt, isBusy, problem } = useDoing();
  const download = async (): Promise<void> => saveAs(await api.getAgentProgram(), "rpav-agent.exe");
  return (
    <>
      <ol className="beginning">
        <li>
          <strong>{t("Download", "Téléchargez")}</strong>
          <p>
            {t(
              "Copy this one file to the Windows desktop, and open it there. It needs no installation.",
              "Copiez ce seul fichier sur le poste Windows, et ouvrez-le. Il n’y a rien à installer.",
            )}
          </p>
          <Button look="primary" disabled={isBusy} onClick={() => attempt(download)}>
            {t("Download rpav-agent.exe", "Télécharger rpav-agent.exe")}
          </Button>
        </li>
        <li>
          <strong>{t("Type", "Saisissez")}</strong>
          <dl className="to-copy">
            <dt>{t("Server", "Serveur")}</dt>
            <dd>{address ?? "…"}</dd>
            <dt>{t("Code", "Code")}</dt>
            <dd>{offer.code}</dd>
          </dl>
          <p className="faint">
            {t(
              `The code works once, for ${offer.minutes} minutes.`,
              `Le code sert une fois, pendant ${offer.minutes} minutes.`,
            )}
          </p>
        </li>
      </ol>
      <Notice>{problem}</Notice>
    </>
  );
}

export function Pairing({ known, now }: { known: api.Agents; now: number }): ReactElement {
  const [offer, setOffer] = useState<Offer>();
  const { attempt, problem } = useDoing();
  const named = (wanted?: string): api.Agent | undefined =>
    known.agents.find((agent) => agent.name === wanted);
  const invite = async (form: HTMLFormElement): Promise<void> => {
    const invitation = await api.inviteAgent(valueIn(form, "name"));
    const endsAt = Date.now() + invitation.minutes * 60_000;
    setOffer({ ...invitation, paired: named(invitation.name)?.paired, endsAt });
    form.reset();
  };
  const paired = named(offer?.name)?.paired;
  return (
    <Card title={t("Add a desktop", "Ajouter un poste")}>
      <Form onSubmit={(form) => attempt(() => invite(form))}>
        <Field
          label={t("Its name, such as billing-2", "Son nom, par exemple facturation-2")}
          name="name"
          maxLength={LONGEST_NAME}
          pattern="\s*[A-Za-z0-9][A-Za-z0-9._\-]*\s*"
          title={t(
            "Letters without accents, digits, dots and dashes",
            "Lettres sans accents, chiffres, points et tirets",
          )}
        />
        <button>{t("Get a code", "Obtenir un code")}</button>
      </Form>
      <Notice>{problem}</Notice>
      {offer &&
        (paired && paired !== offer.paired ? (
          <Notice tone="good">
            {t(
              `${offer.name} is paired. Choose it as the screen on any workflow’s page.`,
              `${offer.name} est associé. Choisissez-le comme écran sur la page d’une tâche.`,
            )}
          </Notice>
        ) : now >= offer.endsAt ? (
          <Notice tone="warning">
            {t("That code has expired. Get another.", "Ce code a expiré. Obtenez-en un autre.")}
          </Notice>
        ) : (
          <Steps offer={offer} address={known.address} />
        ))}
    </Card>
  );
}
