import type { ReactElement, ReactNode } from "react";
import * as api from "../../api";
import { t } from "../../model/language";
import { useEndings } from "../../store/jobs";
import { addressOf, PAGES, type Page } from "../../store/route";
import { useMay } from "../../store/session";
import { Notice } from "../../ui/controls";
import { useLoad } from "../../ui/hooks";
import { EditorPage } from "../editor/EditorPage";
import { RecordPage } from "../record/RecordPage";
import { Charts } from "../review/Charts";
import { ReviewPage } from "../review/ReviewPage";
import { RunPage } from "../run/RunPage";
import { TestPage } from "../test/TestPage";
import type { PageProps } from "./page";
import { StateBadge } from "./standing";

const COMPONENTS: Record<Page, (props: PageProps) => ReactNode> = {
  record: RecordPage,
  edit: EditorPage,
  test: TestPage,
  run: RunPage,
  review: ReviewPage,
};

/** All that a viewer gets of the review. */
function Figures({ workflow: { days = [] } }: PageProps): ReactElement {
  return days.length > 0 ? (
    <Charts days={days} />
  ) : (
    <Notice tone="info">{t("No row has run yet.", "Aucune ligne n’a encore été exécutée.")}</Notice>
  );
}

/** The server knows a workflow from its first recording on. */
async function loadOverview(name: string): Promise<api.Overview> {
  try {
    return await api.getOverview(name);
  } catch (error) {
    if (!api.failedWith(error, 404)) throw error;
    return { workflow: { name, demonstrations: 0, newest: 0, deployed: 0 }, versions: [] };
  }
}

export function WorkflowPages({ name, page: wanted }: { name: string; page: Page }): ReactElement {
  const mayEdit = useMay("author");
  const mayRun = useMay("operator");
  const pages = PAGES.filter((each) => each === "review" || (each === "run" ? mayRun : mayEdit));
  const page = pages.includes(wanted) ? wanted : mayRun ? "run" : "review";
  const { value, problem, reload } = useLoad(
    () => loadOverview(name),
    name,
    page + useEndings(name),
  );
  const titles: Record<Page, string> = {
    record: t("Record", "Montrer"),
    edit: t("Edit", "Modifier"),
    test: t("Test", "Tester"),
    run: t("Run", "Exécuter"),
    review: t("Review", "Revoir"),
  };
  const Component = mayRun ? COMPONENTS[page] : Figures;
  return (
    <div className="stack">
      <div className="line heading">
        <h1>{name}</h1>
        {value && <StateBadge workflow={value.workflow} />}
        <nav className="tabs" aria-label={t("This workflow", "Cette tâche")}>
          {pages.map((each) => (
            <a
              key={each}
              href={addressOf(name, each)}
              aria-current={each === page ? "page" : undefined}
            >
              {titles[each]}
            </a>
          ))}
        </nav>
      </div>
      <Notice>{problem ?? value?.workflow.problem}</Notice>
      {value && (page === "record" || value.workflow.newest > 0) && (
        <Component name={name} reload={reload} {...value} />
      )}
      {value?.workflow.newest === 0 && page !== "record" && (
        <Notice tone="info">
          {t("This workflow has no steps yet. ", "Cette tâche n’a pas encore d’étapes. ")}
          {mayEdit && (
            <a href={addressOf(name, "record")}>
              {t("Record it, and build it.", "Montrez-la, puis construisez-la.")}
            </a>
          )}
        </Notice>
      )}
    </div>
  );
}
