import "./judgement.css";

import { CloudRain, Sun } from "lucide-react";
import type { ReactNode } from "react";

import { facts } from "../engine/local";

export function severity(loss: number): "blunder" | "error" | undefined {
  return loss >= facts.blunder ? "blunder" : loss >= facts.error ? "error" : undefined;
}

/** The annotator's question marks. */
export function LossMark({ loss }: { loss: number }): ReactNode {
  const kind = severity(loss);
  return (
    kind && (
      <b className={`mark ${kind}`} role="img" aria-label={kind} title={kind}>
        {kind === "blunder" ? "??" : "?"}
      </b>
    )
  );
}

export function LuckMark({ luck }: { luck: number }): ReactNode {
  if (Math.abs(luck) < facts.lucky) return null;
  const [Icon, label] = luck > 0 ? [Sun, "lucky"] : [CloudRain, "unlucky"];
  return (
    <span className="luck" role="img" aria-label={label} title={label}>
      <Icon />
    </span>
  );
}

/** What a choice cost, in words. */
export function Cost({ loss }: { loss: number }): ReactNode {
  const kind = severity(loss);
  if (loss < 0.0005) return <span className="right">is right</span>;
  return (
    <span className={kind}>
      {kind ? `is ${kind === "error" ? "an" : "a"} ${kind}, and` : "is close, and"} loses {loss.toFixed(3)}
    </span>
  );
}
