import type { Level, Piece, Rollout, RolloutRequest } from "barpoint";
import { useEffect, useRef } from "react";

import { assemble, divide } from "../engine/divide";
import { complain } from "../ui/notices";
import { useKeyed } from "../ui/useKeyed";

/** The milliseconds between two results of a rollout that is under way. */
const REFRESH = 700;

export interface RolloutControl {
  result?: Rollout;
  /** While it runs, the trials that it is to reach. */
  goal?: number;
  /** Starts with these plays and this level, or else goes on as it began. */
  run: (trials: number, plays: string[], level: Level) => void;
  stop: () => void;
  discard: () => void;
}

interface Work {
  request: RolloutRequest;
  pieces: Piece[];
  trials: number;
  stop: AbortController;
}

/** The rollout of one position. */
export function useRollout(xgid: string): RolloutControl {
  const [result, setResult] = useKeyed<Rollout | undefined>(xgid, undefined);
  const [goal, setGoal] = useKeyed<number | undefined>(xgid, undefined);
  const current = useRef<Work>(undefined);

  function forget(): void {
    current.current?.stop.abort();
    current.current = undefined;
  }
  useEffect(() => forget, [xgid]);

  async function run(work: Work, goal: number): Promise<void> {
    let [shown, showing] = [0, Promise.resolve()];
    const show = async (): Promise<void> => {
      if (work.trials < 2) return;
      const result = await assemble("rollout", { ...work.request, trials: work.trials }, [...work.pieces]);
      if (current.current === work) setResult(result);
    };
    setGoal(goal);
    await divide(
      "rollout",
      { ...work.request, trials: goal },
      [work.trials, goal],
      work.stop.signal,
      (piece, end) => {
        work.pieces.push(piece);
        work.trials = end;
        if (performance.now() - shown < REFRESH) return;
        [shown, showing] = [performance.now(), showing.then(show).catch(complain)];
      },
    ).catch(complain);
    await showing.then(show).catch(complain);
    if (current.current === work) setGoal(undefined);
  }

  return {
    result,
    goal,
    run(trials, plays, level) {
      const earlier = current.current?.trials
        ? current.current
        : { request: { position: xgid, plays, level }, pieces: [], trials: 0 };
      current.current = { ...earlier, stop: new AbortController() };
      void run(current.current, earlier.trials + trials);
    },
    stop: () => current.current?.stop.abort(),
    discard() {
      forget();
      setResult(undefined);
      setGoal(undefined);
    },
  };
}
