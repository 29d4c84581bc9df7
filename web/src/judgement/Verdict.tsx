import type { CubeAction, Probabilities, RankedPlay } from "barpoint";
import { Check } from "lucide-react";
import type { ReactNode } from "react";

import { ColumnHeads, Problem } from "../ui/controls";
import { capitalised, percent, signed } from "../ui/format";
import { LossMark, severity } from "./marks";
import type { Judgement } from "./useJudgement";
import { why } from "./why";

interface Props {
  judgement: Judgement;
  /** The mover first. */
  names: [string, string];
  /** Buttons. They stand above the reasons, which come late and would push them from under a finger. */
  children?: ReactNode;
}

/** The ranked plays or the cube action, with the chances and the reasons. */
export function Verdict({ judgement, names, children }: Props): ReactNode {
  const { findings, explanation, error, retry } = judgement;
  const chances = findings?.probabilities;
  return (
    <div className="verdict stack" aria-busy={!error && !(findings && explanation)}>
      {error && (
        <Problem text={error.message}>
          <button onClick={retry}>Try again</button>
        </Problem>
      )}
      {!findings && !error && <progress aria-label="Thinking" />}
      {!!findings?.plays?.length && <Plays judgement={judgement} plays={findings.plays} />}
      {findings?.cube && <CubeEquities cube={findings.cube} isDoubled={judgement.isDoubled} />}
      {findings?.equity !== undefined && !findings.cube && <p>Equity {signed(findings.equity)}</p>}
      {chances && <Chances chances={chances} names={names} />}
      {children}
      {findings && explanation && (
        <div className="reasons">
          <h2>{why(findings, explanation)}</h2>
          <ul>
            {explanation.reasons.map(({ text }) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}

function Margin({ standardError }: { standardError?: number | null }): ReactNode {
  return typeof standardError === "number" && <span className="soft"> ±{standardError.toFixed(3)}</span>;
}

function oddsOf({ win, win_gammon, lose_gammon }: Probabilities): string {
  return `wins ${percent(win)} · gammons ${percent(win_gammon)} for, ${percent(lose_gammon)} against`;
}

function Plays({ judgement, plays }: { judgement: Judgement; plays: RankedPlay[] }): ReactNode {
  const { selected, select, played, listAll, drawn } = judgement;
  const [best] = plays;
  return (
    <div>
      <ol className="plays" aria-label="Plays, best first">
        {plays.map((play) => {
          const loss = (best?.equity ?? 0) - play.equity;
          return (
            <li key={play.play}>
              <button aria-pressed={play === selected} onClick={() => select(play.play)}>
                <span className="notation">
                  {play.play} <LossMark loss={loss} />{" "}
                  {play.play === played && <span className="tag">played</span>}
                  {play.ply !== best?.ply && <span className="soft"> {play.ply}-ply</span>}
                  {!!play.short_trials && <span className="soft"> {play.short_trials} trials</span>}
                </span>
                <span>
                  {signed(play.equity)}
                  <Margin standardError={play.standard_error} />
                </span>
                <span className={`gap ${severity(loss) ?? "soft"}`}>
                  {play === best ? "best" : signed(-loss)}
                </span>
                <span className="soft odds">
                  {oddsOf(play.probabilities)}
                  {play.difference_ci95 &&
                    ` · gap ${play.difference_ci95.map((end) => signed(end)).join(" to ")} (95%)`}
                </span>
              </button>
            </li>
          );
        })}
      </ol>
      {drawn.some(({ isBest }) => !isBest) && (
        <span className="soft legend">Solid arrows are the best play.</span>
      )}
      {listAll && (
        <button className="link" onClick={listAll}>
          List all plays
        </button>
      )}
    </div>
  );
}

/** The doubler's equities. Once he has doubled, what is right is the reply. */
function CubeEquities({ cube, isDoubled }: { cube: CubeAction; isDoubled?: boolean }): ReactNode {
  const [doubles, reply] = [isDoubled || cube.double, cube.beaver ? "beaver" : cube.take ? "take" : "pass"];
  const rows = [
    { action: "No double", equity: cube.no_double, standardError: cube.standard_error },
    { action: "Double, take", equity: cube.double_take, standardError: cube.take_standard_error },
    ...(cube.beaver ? [{ action: "Double, beaver", equity: 2 * cube.double_take }] : []),
    { action: "Double, pass", equity: cube.double_pass },
  ];
  const right = rows.find(({ action }) => action === (doubles ? `Double, ${reply}` : "No double"));
  return (
    <table className="cube">
      <caption>{capitalised(cube.action)}</caption>
      <tbody>
        {rows.map((row) => (
          <tr key={row.action} className={row === right ? "chosen" : undefined}>
            <th scope="row">
              {row.action} {row === right && <Check role="img" aria-label="right" />}
            </th>
            <td>
              {signed(row.equity)}
              <Margin standardError={row.standardError} />
            </td>
            <td className="soft">{right && row !== right && signed(row.equity - right.equity)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Chances({ chances, names }: { chances: Probabilities; names: [string, string] }): ReactNode {
  const rows = [
    [chances.win, chances.win_gammon, chances.win_backgammon],
    [1 - chances.win, chances.lose_gammon, chances.lose_backgammon],
  ];
  return (
    <table className="chances">
      <ColumnHeads names={["Chances", "Win", "Gammon", "Backgammon"]} />
      <tbody>
        {rows.map((row, player) => (
          <tr key={player}>
            <th scope="row">
              <bdi>{names[player]}</bdi>
            </th>
            {row.map((chance, size) => (
              <td key={size}>{percent(chance)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
