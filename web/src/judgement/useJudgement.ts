import type {
  CubeAction,
  ExplainRequest,
  Explanation,
  Level,
  PositionInfo,
  Probabilities,
  RankedPlay,
} from "barpoint";

import type { Drawn } from "../board/Arrows";
import { facts } from "../engine/local";
import { useAnswer } from "../engine/useAnswer";
import { useKeyed } from "../ui/useKeyed";

/** What is known of a decision: with dice its plays, best first, and without them the rest. */
export interface Findings {
  plays?: RankedPlay[] | null;
  cube?: CubeAction | null;
  probabilities?: Probabilities;
  equity?: number;
}

export interface Judgement {
  findings?: Findings;
  /** The play that was made. */
  played?: string;
  /** What it loses, once that is known. */
  loss?: number;
  /** Whether the question is the reply to a double. */
  isDoubled?: boolean;
  /** The play that is drawn and explained. */
  selected?: RankedPlay;
  select: (play: string) => void;
  drawn: Drawn[];
  /** Always by the search, which a rollout in the findings may contradict. */
  explanation?: Explanation;
  /** Lists every play, unless they are all there. */
  listAll?: () => void;
  error?: Error;
  retry: () => void;
}

interface Question {
  position?: PositionInfo;
  level: Level;
  played?: string;
  /** Findings from an analysis or a rollout, which spare the search. */
  known?: Findings;
  /** The play that the best of those is compared with, in place of the second best. */
  rival?: string;
}

/** The plays with one more in its place, unless it is there already. */
function joined(plays: RankedPlay[], extra: RankedPlay): RankedPlay[] {
  if (plays.some(({ play }) => play === extra.play)) return plays;
  return plays.toSpliced(plays.findLastIndex(({ equity }) => equity >= extra.equity) + 1 || 1, 0, extra);
}

/** The engine's verdict on a position, with the reasons for the play that the user picks from it. */
export function useJudgement({ position, level, played, known, rival }: Question): Judgement {
  const xgid = position?.xgid;
  const [wantsAll, setWantsAll] = useKeyed(`${xgid} ${!!known}`, false);
  // A pick holds until another play is made. Putting the checkers back leaves it.
  const [picked, pick] = useKeyed<{ play: string; after?: string } | undefined>(xgid, undefined);
  const choice = picked && (!played || played === picked.after) ? picked.play : played;
  const about = (play?: string): ExplainRequest | undefined =>
    xgid
      ? {
          position: xgid,
          level,
          no_flips: true,
          plays: play && position.legal_plays.includes(play) ? [play] : [],
        }
      : undefined;

  const ranking = useAnswer(
    "eval",
    xgid && (!known || wantsAll) ? { position: xgid, level, top: wantsAll ? 0 : 5 } : undefined,
  );
  const explanation = useAnswer(
    "explain",
    about(rival && choice === known?.plays?.[0]?.play ? rival : choice),
  );
  const ofPlayed = useAnswer("explain", choice !== played && played ? about(played) : undefined);

  const listed: Findings | undefined = wantsAll ? ranking.answer : (known ?? ranking.answer);
  // A play that the list lacks joins it at its own distance from the best, since the list may be a rollout's.
  const compared = (choice === played ? explanation : ofPlayed).answer?.plays ?? [];
  const shift = (listed?.plays?.[0]?.equity ?? 0) - (compared[0]?.equity ?? 0);
  const extra = compared.find(({ play }) => play === played);
  const plays =
    listed?.plays && extra ? joined(listed.plays, { ...extra, equity: extra.equity + shift }) : listed?.plays;
  const own = plays?.find(({ play }) => play === played);
  const [best] = plays ?? [];
  const selected = plays?.find(({ play }) => play === choice) ?? best;

  const drawn = selected ? [{ steps: selected.steps, isBest: selected === best }] : [];
  if (best && selected && best.equity - selected.equity >= facts.error)
    drawn.push({ steps: best.steps, isBest: true });

  const failed = [ranking, explanation, ofPlayed].filter(({ error }) => error);
  return {
    findings: listed && { ...listed, plays },
    played,
    loss: best && own && best.equity - own.equity,
    isDoubled: position?.doubled,
    selected,
    select: (play) => pick({ play, after: played }),
    drawn,
    explanation: explanation.answer,
    listAll:
      plays && position && !best?.standard_error && plays.length < position.legal_plays.length
        ? () => setWantsAll(true)
        : undefined,
    error: failed[0]?.error,
    retry: () => failed.forEach(({ retry }) => retry()),
  };
}
