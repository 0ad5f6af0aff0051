import type { ReactElement, ReactNode } from "react";
import type { Day } from "../../api";
import { formatNumber, t } from "../../model/language";
import { Card, Table, type Tone } from "../../ui/controls";
import { statusName } from "../jobs/status";

interface Series {
  name: string;
  tone: Tone;
  of: (day: Day) => number;
}

const HEIGHT = 100;
const SLOT = 10;
// So that one day does not fill the chart.
const FEWEST_SLOTS = 10;

function Bars({
  title,
  days,
  series,
}: {
  title: string;
  days: Day[];
  series: Series[];
}): ReactElement {
  const sum = (day: Day, some: Series[]): number =>
    some.reduce((total, { of }) => total + of(day), 0);
  const top = Math.max(1, ...days.map((day) => sum(day, series)));
  return (
    <figure>
      <figcaption>
        <strong>{title}</strong>{" "}
        {series.length > 1 &&
          series.map(({ name, tone }) => (
            <span key={name} className={`legend ${tone}`}>
              {name}
            </span>
          ))}
      </figcaption>
      <span className="faint">{formatNumber(top)}</span>
      <svg
        viewBox={`0 0 ${SLOT * Math.max(FEWEST_SLOTS, days.length)} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={title}
      >
        {days.map((day, slot) =>
          series.map(({ name, tone, of }, index) => (
            <rect
              key={`${slot} ${name}`}
              className={tone}
              x={slot * SLOT + 1}
              width={SLOT - 2}
              y={HEIGHT * (1 - sum(day, series.slice(0, index + 1)) / top)}
              height={(HEIGHT * of(day)) / top}
            >
              <title>{`${day.day} · ${name}: ${formatNumber(of(day))}`}</title>
            </rect>
          )),
        )}
      </svg>
      <span className="faint">{[...new Set([days[0]?.day, days.at(-1)?.day])].join(" – ")}</span>
    </figure>
  );
}

export function Charts({ days }: { days: Day[] }): ReactNode {
  const outcomes: Series[] = [
    { name: statusName("done"), tone: "good", of: (day) => day.done },
    { name: statusName("uncertain"), tone: "warning", of: (day) => day.uncertain },
    { name: statusName("failed"), tone: "bad", of: (day) => day.failed },
  ];
  const others: Series[] = [
    {
      name: t("Seconds a row", "Secondes par ligne"),
      tone: "info",
      of: (day) => day.done && day.done_ms / day.done / 1000,
    },
    { name: t("Heals", "Réparations"), tone: "info", of: (day) => day.heals },
    { name: t("Freezes", "Écrans figés"), tone: "info", of: (day) => day.freezes },
  ];
  const all = [...outcomes, ...others];
  return (
    days.length > 0 && (
      <Card title={t("Day by day", "Jour par jour")}>
        <div className="charts">
          <Bars title={t("Rows", "Lignes")} days={days} series={outcomes} />
          {others.map((series) => (
            <Bars key={series.name} title={series.name} days={days} series={[series]} />
          ))}
        </div>
        <details>
          <summary>{t("The figures", "Les chiffres")}</summary>
          <Table
            label={t("The figures", "Les chiffres")}
            headings={[t("Day", "Jour"), ...all.map(({ name }) => name)]}
          >
            {days.map((day) => (
              <tr key={day.day}>
                <th scope="row">{day.day}</th>
                {all.map(({ name, of }) => (
                  <td key={name}>{formatNumber(of(day))}</td>
                ))}
              </tr>
            ))}
          </Table>
        </details>
      </Card>
    )
  );
}
