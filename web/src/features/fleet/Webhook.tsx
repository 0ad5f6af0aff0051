import { useState, type ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { Card, Notice, TextField } from "../../ui/controls";
import { useDoing, useLoad } from "../../ui/hooks";

export function Webhook(): ReactElement {
  const webhook = useLoad(api.getWebhook, "");
  const [secret, setSecret] = useState<string>();
  const { attempt, problem } = useDoing();
  const set = (url: string): void =>
    attempt(async () => {
      setSecret((await api.setWebhook(url.trim() || undefined)).secret);
      webhook.reload();
    });
  return (
    <Card title="Webhook">
      <TextField
        label={t(
          "Address to tell when a batch ends or pauses",
          "Adresse à prévenir quand un lot se termine ou se suspend",
        )}
        hint="https://"
        value={webhook.value?.url ?? ""}
        onChange={set}
      />
      <Notice>{problem ?? webhook.problem ?? webhook.value?.problem}</Notice>
      {secret && (
        <Notice tone="good">
          {t(
            "The receiver checks signatures with this secret, which is not shown again: ",
            "Le destinataire vérifie les signatures avec ce secret, qui ne sera plus affiché : ",
          )}
          <code>{secret}</code>
        </Notice>
      )}
    </Card>
  );
}
