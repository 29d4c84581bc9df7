// Messages, and long jobs with their progress. They outlive the screen that began them.
import { create } from "zustand";

import { Stopped } from "../engine/pool";

export interface Notice {
  text: string;
  details?: string[];
  isError?: boolean;
  action?: { label: string; run: () => unknown };
  /** From 0 to 1, for a job. */
  progress?: number;
}

export const useNotices = create<{ notices: Map<string, Notice> }>(() => ({ notices: new Map() }));

function show(key: string, notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: new Map(notices).set(key, notice) }));
}

export function dismiss(key: string): void {
  useNotices.setState(({ notices }) => ({
    notices: new Map([...notices].filter(([other]) => other !== key)),
  }));
}

/** An error stays until it is dismissed. Any other message takes the place of the last, and soon goes. */
export function tell(notice: Notice): void {
  const key = notice.isError ? `${notice.text}${notice.details?.join()}` : "latest";
  show(key, notice);
  if (notice.isError) return;
  setTimeout(() => withdraw(notice), notice.action ? 15_000 : 4000);
}

export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // Dexie may wrap the browser's error.
  const isFull = [error, (error as { inner?: Error }).inner].some(
    (one) => one?.name === "QuotaExceededError",
  );
  return isFull
    ? "The browser's storage is full, so this was not saved. All that was saved before is safe. Empty the library's trash or free some disk space."
    : error.message;
}

export function complain(error: unknown): void {
  if (error instanceof Stopped) return;
  console.error(error);
  tell({ text: causeOf(error), isError: true });
}

/** Takes back a message, unless another has taken its place. */
export function withdraw(notice: Notice): void {
  if (useNotices.getState().notices.get("latest") === notice) dismiss("latest");
}

let jobs = 0;

/** Shows a job's progress, with a button that aborts its signal. */
export async function runJob<T>(
  text: string,
  job: (signal: AbortSignal, setProgress: (share: number) => void) => Promise<T>,
): Promise<T> {
  const [key, stop] = [`job ${(jobs += 1)}`, new AbortController()];
  const action = { label: "Stop", run: () => stop.abort(new Stopped()) };
  const setProgress = (progress: number): void => {
    if (!stop.signal.aborted) show(key, { text, progress, action });
  };
  setProgress(0);
  try {
    return await job(stop.signal, setProgress);
  } finally {
    stop.abort(new Stopped());
    dismiss(key);
  }
}
