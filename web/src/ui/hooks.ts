import { useCallback, useEffect, useRef, useState } from "react";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export interface Loaded<T> {
  value?: T;
  problem?: string;
  reload: () => void;
}

/** Loads again when `key` changes, and meanwhile has no value; and when `freshness` does, but
 * keeps the value until then. */
export function useLoad<T>(load: () => Promise<T>, key: string, freshness: unknown = 0): Loaded<T> {
  const [result, setResult] = useState<{ key: string; value?: T; problem?: string }>();
  const [round, setRound] = useState(0);
  const latest = useLatest(load);
  useEffect(() => {
    let isWanted = true;
    latest.current().then(
      (value) => isWanted && setResult({ key, value }),
      (error: unknown) => isWanted && setResult({ key, problem: messageOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [latest, key, freshness, round]);
  const reload = useCallback(() => setRound((former) => former + 1), []);
  return { ...(result?.key === key ? result : {}), reload };
}

function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  useEffect(() => {
    latest.current = value;
  });
  return latest;
}

/** One at a time, with a rest in between; not at all for an undefined rest. Returns the problem of
 * the last try. */
export function usePoll(
  poll: () => Promise<unknown>,
  restMs: number | undefined,
): string | undefined {
  const latest = useLatest(poll);
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    if (restMs === undefined) return;
    let timer = 0;
    let isOver = false;
    const again = async (): Promise<void> => {
      setProblem(await latest.current().then(() => undefined, messageOf));
      if (!isOver) timer = window.setTimeout(again, restMs);
    };
    void again();
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [latest, restMs]);
  return problem;
}

/** The latest value that was polled. It stays through a problem. */
export function usePolled<T>(load: () => Promise<T>, restMs: number): Omit<Loaded<T>, "reload"> {
  const [value, setValue] = useState<T>();
  return { value, problem: usePoll(() => load().then(setValue), restMs) };
}

export interface Doing {
  isBusy: boolean;
  problem?: string;
  /** A second call, while the first is under way, does nothing. */
  attempt: (work: () => Promise<unknown>) => void;
}

export function useDoing(): Doing {
  const [state, setState] = useState<Omit<Doing, "attempt">>({ isBusy: false });
  const isUnderWay = useRef(false);
  const attempt = useCallback((work: () => Promise<unknown>) => {
    if (isUnderWay.current) return;
    isUnderWay.current = true;
    setState({ isBusy: true });
    void work()
      .then(() => undefined, messageOf)
      .then((problem) => {
        isUnderWay.current = false;
        setState({ isBusy: false, problem });
      });
  }, []);
  return { ...state, attempt };
}
