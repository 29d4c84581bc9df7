import type { Command, Request, Response } from "barpoint";
import { useEffect, useState } from "react";

import { think } from "./pool";

export interface Pending<T> {
  answer?: T;
  error?: Error;
  retry: () => void;
}

/** The answer to the present request, once a worker has it. Work on an earlier one is stopped. */
export function useAnswer<C extends Command>(
  command: C,
  request: Request<C> | undefined,
): Pending<Response<C>> {
  const [attempt, setAttempt] = useState(0);
  const [last, setLast] = useState<{ key: string; answer?: Response<C>; error?: Error }>();
  const json = request && JSON.stringify(request);
  const key = `${attempt} ${json}`;

  useEffect(() => {
    if (!json) return;
    const work = new AbortController();
    think(command, JSON.parse(json) as Request<C>, work.signal).then(
      (answer) => setLast({ key, answer }),
      (error: Error) => work.signal.aborted || setLast({ key, error }),
    );
    return () => work.abort();
  }, [command, json, key]);

  return { ...(last?.key === key && last), retry: () => setAttempt(attempt + 1) };
}
