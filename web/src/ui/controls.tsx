import { useId, useState, type ReactElement, type ReactNode } from "react";

export type Tone = "good" | "warning" | "bad" | "info" | "plain";

// In the narrowest place that a long text is typed.
const CHARACTERS_A_LINE = 50;

export function Badge({
  tone = "plain",
  children,
}: {
  tone?: Tone;
  children: ReactNode;
}): ReactElement {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function Notice({
  tone = "bad",
  children,
}: {
  tone?: Tone;
  children?: ReactNode;
}): ReactNode {
  return (
    children && (
      <div className={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
        {children}
      </div>
    )
  );
}

interface ButtonProps {
  onClick: () => void;
  children: ReactNode;
  look?: "primary" | "danger" | "quiet";
  disabled?: boolean;
  /** For one that shows only a sign. */
  label?: string;
}

/** It stays focusable when disabled, so the keyboard keeps its place. */
export function Button({ onClick, children, look, disabled, label }: ButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={look}
      aria-disabled={disabled}
      aria-label={label}
      title={label}
      onClick={disabled ? undefined : onClick}
    >
      {children}
    </button>
  );
}

export function Card({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactElement {
  const id = useId();
  return (
    <section className="card stack" aria-labelledby={id}>
      <div className="line spread">
        <h2 id={id}>{title}</h2>
        {actions && <div className="line">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
  /** Where a column's heading says it already. */
  hidesLabel?: boolean;
  disabled?: boolean;
}

export function Labelled({
  label,
  hidesLabel,
  children,
}: {
  label: string;
  hidesLabel?: boolean;
  children: (id: string) => ReactNode;
}): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id} className={hidesLabel ? "unseen" : undefined}>
        {label}
      </label>
      {children(id)}
    </div>
  );
}

/** It tells its text when it is left, so that one undo takes back a whole change. */
export function TextField({
  value,
  onChange,
  disabled,
  isLong,
  hint,
  ...labelling
}: FieldProps<string> & { isLong?: boolean; hint?: string }): ReactElement {
  const [typed, setTyped] = useState<string>();
  const commit = (): void => {
    if (typed !== undefined && typed !== value) onChange(typed);
    setTyped(undefined);
  };
  const shared = {
    value: typed ?? value,
    disabled,
    placeholder: hint,
    onBlur: commit,
    spellCheck: false,
    autoComplete: "off",
  };
  return (
    <Labelled {...labelling}>
      {(id) =>
        isLong ? (
          <textarea
            id={id}
            rows={Math.max(
              2,
              shared.value.split("\n").length + Math.floor(shared.value.length / CHARACTERS_A_LINE),
            )}
            {...shared}
            onChange={(event) => setTyped(event.target.value)}
          />
        ) : (
          <input
            id={id}
            {...shared}
            onChange={(event) => setTyped(event.target.value)}
            onKeyDown={(event) => event.key === "Enter" && commit()}
          />
        )
      }
    </Labelled>
  );
}

/** One text a line. */
export function ListField({
  value,
  onChange,
  ...rest
}: FieldProps<string[] | undefined>): ReactElement {
  const change = (text: string): void => {
    const lines = text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    onChange(lines.length ? lines : undefined);
  };
  return <TextField {...rest} isLong value={value?.join("\n") ?? ""} onChange={change} />;
}

export function Choice<T>({
  value,
  onChange,
  options,
  disabled,
  ...labelling
}: FieldProps<T> & { options: [T, string][] }): ReactElement {
  return (
    <Labelled {...labelling}>
      {(id) => (
        <select
          id={id}
          disabled={disabled}
          value={options.findIndex(([each]) => each === value)}
          onChange={(event) => {
            const option = options[Number(event.target.value)];
            if (option) onChange(option[0]);
          }}
        >
          {options.map(([, words], index) => (
            <option key={index} value={index}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function Tick({
  label,
  value,
  onChange,
  hidesLabel,
  disabled,
}: FieldProps<boolean>): ReactElement {
  return (
    <label className="tick">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span className={hidesLabel ? "unseen" : undefined}>{label}</span>
    </label>
  );
}

export function Switch<T>({
  label,
  value,
  onChange,
  options,
}: FieldProps<T> & { options: [T, ReactNode][] }): ReactElement {
  return (
    <div className="switch" role="group" aria-label={label}>
      {options.map(([each, words], index) => (
        <button
          key={index}
          type="button"
          aria-pressed={each === value}
          onClick={() => onChange(each)}
        >
          {words}
        </button>
      ))}
    </div>
  );
}

export function Table({
  label,
  headings,
  children,
}: {
  label: string;
  headings: ReactNode[];
  children: ReactNode;
}): ReactElement {
  return (
    <div className="scrolls" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {headings.map((heading, index) => (
              <th key={index} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function Values({ values }: { values: Record<string, unknown> }): ReactElement {
  return (
    <dl className="values">
      {Object.entries(values).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{typeof value === "string" ? value : JSON.stringify(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
