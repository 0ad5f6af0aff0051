import { useId, useLayoutEffect, useRef, useState, type ReactElement, type ReactNode } from "react";
import { t } from "../model/language";
import { Button } from "./controls";

interface Props {
  title: string;
  onClose: () => void;
  isWide?: boolean;
  children: ReactNode;
}

export function Dialog({ title, onClose, isWide, children }: Props): ReactElement {
  const element = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing it before it is removed gives the focus back.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      className={isWide ? "wide" : undefined}
      aria-labelledby={id}
      onCancel={(event) => {
        event.stopPropagation();
        onClose();
      }}
    >
      <div className="stack">
        <h2 id={id}>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}

export interface Doubt {
  title: string;
  words: string;
  verb: string;
}

/** Gives a function that asks before it does something, and the dialog to put on the page. */
export function useConfirm(): [(doubt: Doubt, then: () => void) => void, ReactNode] {
  const [asked, setAsked] = useState<Doubt & { then: () => void }>();
  const close = (): void => setAsked(undefined);
  return [
    (doubt, then) => setAsked({ ...doubt, then }),
    asked && (
      <Dialog title={asked.title} onClose={close}>
        <p>{asked.words}</p>
        <div className="line end">
          <Button onClick={close}>{t("Cancel", "Annuler")}</Button>
          <Button
            look="primary"
            onClick={() => {
              close();
              asked.then();
            }}
          >
            {asked.verb}
          </Button>
        </div>
      </Dialog>
    ),
  ];
}
