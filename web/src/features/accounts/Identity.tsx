import { useEffect, useState, type ReactElement } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { greet } from "../../store/session";
import { Badge, Button, Notice } from "../../ui/controls";
import { useDoing, usePoll } from "../../ui/hooks";
import { explainRefusal, roleName } from "./fields";
import { PasswordDialog } from "./PasswordDialog";

// The server notes activity no more often.
const MINUTE_MS = 60_000;

/** The pages' own polling does not keep a session alive; a hand on the mouse or the keys does. */
function useKeepAlive(): void {
  useEffect(() => {
    let last = 0;
    const tell = (): void => {
      if (Date.now() < last + MINUTE_MS) return;
      last = Date.now();
      api.keepSessionAlive().catch(() => undefined);
    };
    const events = ["pointermove", "pointerdown", "keydown"];
    events.forEach((event) => addEventListener(event, tell, true));
    return () => events.forEach((event) => removeEventListener(event, tell, true));
  }, []);
}

/** In the header. */
export function Identity({ me }: { me: api.Me }): ReactElement {
  const [isChanging, setChanging] = useState(false);
  const { attempt, problem } = useDoing();
  useKeepAlive();
  usePoll(greet, MINUTE_MS);
  const change = async (password: string, current: string): Promise<void> => {
    api.keepToken((await api.changeOwnPassword(current, password).catch(explainRefusal)).token);
    await greet();
  };
  const signOut = async (): Promise<void> => {
    await (me.kind === "account" ? api.signOut() : Promise.resolve()).finally(() =>
      api.keepToken(""),
    );
    await greet();
  };
  return (
    <>
      <Badge>
        {me.name} · {roleName(me.role)}
      </Badge>
      {me.kind === "account" && (
        <Button look="quiet" onClick={() => setChanging(true)}>
          {t("My password", "Mon mot de passe")}
        </Button>
      )}
      <Button look="quiet" onClick={() => attempt(signOut)}>
        {t("Sign out", "Se déconnecter")}
      </Button>
      <Notice>{problem}</Notice>
      {isChanging && (
        <PasswordDialog
          asksCurrent
          name={me.name}
          change={change}
          onClose={() => setChanging(false)}
        />
      )}
    </>
  );
}
