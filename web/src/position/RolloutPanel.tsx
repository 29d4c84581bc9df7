import type { Level } from "barpoint";
import { type ReactNode, useState } from "react";

import { facts } from "../engine/local";
import { LevelSelect } from "../judgement/LevelSelect";
import type { Judgement } from "../judgement/useJudgement";
import { Select } from "../ui/controls";
import { counted, percent } from "../ui/format";
import type { RolloutControl } from "./useRollout";

const TRIALS = [36, 216, 1296, 5184].map((trials) => [trials, trials.toLocaleString("en")] as const);

/** The two best plays, the user's, the selected one, and any of the first five that is no blunder. */
function contenders({ findings, played, selected }: Judgement): string[] {
  const plays = findings?.plays ?? [];
  const isClose = (equity: number): boolean => (plays[0]?.equity ?? 0) - equity < facts.blunder;
  return plays
    .filter(
      ({ play, equity }, rank) =>
        rank < 2 || (rank < 5 && isClose(equity)) || [played, selected?.play].includes(play),
    )
    .map(({ play }) => play);
}

export function RolloutPanel({
  rollout,
  judgement,
}: {
  rollout: RolloutControl;
  judgement: Judgement;
}): ReactNode {
  const [trials, setTrials] = useState(216);
  const [level, setLevel] = useState<Level>("0-ply");
  const { result, goal } = rollout;
  const confidence = result?.plays[0]?.confidence ?? result?.cube?.confidence;
  return (
    <section className="card stack" aria-label="Rollout">
      {result && (
        <p>
          Rolled out: {counted(result.trials, "trial")} at {result.level}.
          {typeof confidence === "number" && ` The verdict is ${percent(Math.min(confidence, 0.999))} sure.`}{" "}
          <span className="soft">± is one standard error.</span>
        </p>
      )}
      {goal && <progress value={(result?.trials ?? 0) / goal} aria-label="Rolling out" />}
      <div className="row fields">
        <Select
          label={result ? "More trials" : "Trials"}
          value={trials}
          options={TRIALS}
          onChange={setTrials}
        />
        {!result && <LevelSelect label="Played at" value={level} onChange={setLevel} />}
        <button
          disabled={!goal && !judgement.findings}
          onClick={goal ? rollout.stop : () => rollout.run(trials, contenders(judgement), level)}
        >
          {goal ? "Stop" : result ? "Extend" : "Roll out"}
        </button>
        {result && <button onClick={rollout.discard}>Discard</button>}
      </div>
    </section>
  );
}
