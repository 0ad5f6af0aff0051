import { useEffect, useState, type ReactNode } from "react";
import { t } from "../../model/language";
import { useScreen } from "../../store/session";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { useDoing, type Doing } from "../../ui/hooks";

const SECONDS = 5;

type Work = (screen: number) => Promise<unknown>;

/** For work on the screen: where this page is in the application's way, it first counts down. */
export function useHeadStart(): Omit<Doing, "attempt"> & {
  start: (work: Work) => void;
  countdown: ReactNode;
} {
  const { index, isShared } = useScreen();
  const { attempt, ...doing } = useDoing();
  const [pending, setPending] = useState<{ work: Work; seconds: number }>();
  useEffect(() => {
    if (!pending) return;
    const timer = setTimeout(() => {
      setPending(pending.seconds > 1 ? { ...pending, seconds: pending.seconds - 1 } : undefined);
      if (pending.seconds === 1) attempt(() => pending.work(index));
    }, 1000);
    return () => clearTimeout(timer);
  }, [pending, attempt, index]);
  const cancel = (): void => setPending(undefined);
  return {
    ...doing,
    start: (work) =>
      isShared ? setPending({ work, seconds: SECONDS }) : attempt(() => work(index)),
    countdown: pending && (
      <Dialog
        title={t("Bring the application forward", "Mettez l’application au premier plan")}
        onClose={cancel}
      >
        <p className="countdown" role="timer">
          {pending.seconds}
        </p>
        <Button onClick={cancel}>{t("Cancel", "Annuler")}</Button>
      </Dialog>
    ),
  };
}
