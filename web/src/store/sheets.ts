// The spreadsheets that were dropped, so that a test and a run share theirs.
import { create } from "zustand";
import * as api from "../api";
import { toCsv, type Column } from "../model/table";

export interface Sheet {
  id: string;
  fileName: string;
  tabs: string[];
  tab?: string;
  encoding?: string;
}

/** The rows that were demonstrated, or those to enter. */
export type Purpose = "shown" | "rows";

const useSheets = create<Record<string, Sheet | undefined>>(() => ({}));

export function useSheet(workflow: string, purpose: Purpose): Sheet | undefined {
  return useSheets((sheets) => sheets[`${purpose} ${workflow}`]);
}

export function setSheet(workflow: string, purpose: Purpose, sheet: Sheet | undefined): void {
  useSheets.setState({ [`${purpose} ${workflow}`]: sheet });
}

export async function dropSheet(workflow: string, purpose: Purpose, file: File): Promise<void> {
  // If this one is refused, the former must not run in its place.
  setSheet(workflow, purpose, undefined);
  const { id, tabs } = await api.uploadSheet(file);
  setSheet(workflow, purpose, { id, tabs, fileName: file.name });
}

export function choiceOf(sheet: Sheet | undefined): api.SheetChoice {
  return { sheet: sheet?.id, tab: sheet?.tab, encoding: sheet?.encoding };
}

export async function uploadColumns(
  columns: Pick<Column, "name" | "cells">[],
): Promise<api.SheetChoice> {
  if (columns.length === 0) return {};
  return { sheet: (await api.uploadSheet(new Blob([toCsv(columns)]))).id, encoding: "utf-8" };
}
