// What is sent at once, by Enter or a button. The browser checks it first.
import type { InputHTMLAttributes, ReactElement, ReactNode } from "react";
import { Labelled } from "./controls";

interface Props {
  onSubmit: (form: HTMLFormElement) => void;
  className?: string;
  children: ReactNode;
}

export function Form({ onSubmit, className = "line bottom", children }: Props): ReactElement {
  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(event.currentTarget);
      }}
    >
      {children}
    </form>
  );
}

type Attributes = InputHTMLAttributes<HTMLInputElement>;

/** A browser's password manager may fill it in, so the form reads it only when it is sent. */
export function Field({ label, ...attributes }: { label: string } & Attributes): ReactElement {
  return (
    <Labelled label={label}>
      {(id) => <input id={id} required spellCheck={false} autoComplete="off" {...attributes} />}
    </Labelled>
  );
}

export function valueIn(form: HTMLFormElement, name: string): string {
  return new FormData(form).get(name) as string;
}
