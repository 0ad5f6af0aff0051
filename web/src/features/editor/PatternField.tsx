import type { ReactElement } from "react";
import { t } from "../../model/language";
import { holeFor } from "../../model/patterns";
import type { Variable } from "../../model/workflow";
import { Button, TextField } from "../../ui/controls";

interface Props {
  label: string;
  value: string;
  variables: Variable[];
  isLong?: boolean;
  onChange: (pattern: string) => void;
}

export function PatternField({ variables, ...field }: Props): ReactElement {
  return (
    <>
      <TextField {...field} />
      <div
        className="line"
        role="group"
        aria-label={t("Add a variable to the text", "Ajouter une variable au texte")}
      >
        {variables.map(({ name }) => (
          <Button
            key={name}
            look="quiet"
            onClick={() => field.onChange(field.value + holeFor(name))}
          >
            + {`{${name}}`}
          </Button>
        ))}
      </div>
    </>
  );
}
