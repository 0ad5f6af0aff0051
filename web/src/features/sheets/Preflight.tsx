import type { ReactElement } from "react";
import type { Preview } from "../../api";
import { t } from "../../model/language";
import { Notice, Table } from "../../ui/controls";

export function Preflight({
  preview: { columns, rows, count, check },
}: {
  preview: Preview;
}): ReactElement {
  const { problem, faults = [], faulty_rows = 0, equal_rows = 0 } = check ?? {};
  return (
    <>
      <Notice>{problem}</Notice>
      {faulty_rows > 0 && (
        <Notice tone="warning">
          {t(
            `${faulty_rows} of ${count} rows cannot be entered.`,
            `${faulty_rows} ligne(s) sur ${count} ne peuvent pas être saisies.`,
          )}
          <ul>
            {faults.map((fault) => (
              <li key={fault}>{fault}</li>
            ))}
          </ul>
        </Notice>
      )}
      {equal_rows > 0 && (
        <Notice tone="warning">
          {t(
            `${equal_rows} row(s) are the same as an earlier one, and each will be entered.`,
            `${equal_rows} ligne(s) répètent une ligne précédente, et chacune sera saisie.`,
          )}
        </Notice>
      )}
      {!problem && faulty_rows === 0 && (
        <Notice tone="good">
          {t(`All ${count} row(s) can be entered.`, `Les ${count} ligne(s) peuvent être saisies.`)}
        </Notice>
      )}
      <Table
        label={t("The first rows", "Les premières lignes")}
        headings={[
          t("Row", "Ligne"),
          ...columns.map(({ name, used }) =>
            used ? name : `${name} (${t("not used", "inutilisée")})`,
          ),
        ]}
      >
        {rows.map((cells, row) => (
          <tr key={row}>
            <th scope="row">{row + 1}</th>
            {cells.map((cell, column) => (
              <td key={column} className={columns[column]?.used ? "unbroken" : "unbroken faint"}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </>
  );
}
