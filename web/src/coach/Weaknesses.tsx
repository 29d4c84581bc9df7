import type { Progress } from "barpoint";
import type { ReactNode } from "react";

import { ColumnHeads } from "../ui/controls";
import { capitalised, counted } from "../ui/format";

type Rating = Pick<Progress, "pr" | "decisions" | "ci95">;

function interval({ ci95 }: Rating): string {
  return ci95?.map((end) => end.toFixed(1)).join(" to ") ?? "too few to tell";
}

function Ratings({ title, rows }: { title: string; rows: [string, Rating][] }): ReactNode {
  return (
    <table className="card ratings" aria-label={`PR by ${title.toLowerCase()}`}>
      <ColumnHeads names={[title, "PR", "95% interval", "Decisions"]} />
      <tbody>
        {rows.map(([name, rating]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{rating.ci95 ? <b>{rating.pr.toFixed(1)}</b> : rating.pr.toFixed(1)}</td>
            <td className="soft">{interval(rating)}</td>
            <td>{rating.decisions}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Weaknesses({ progress }: { progress: Progress }): ReactNode {
  const { costliest, habits, types, months } = progress;
  return (
    <>
      <section className="card stack" aria-label="What costs most">
        <div className="row spread">
          <h2>What costs most</h2>
          <p>
            <b>PR {progress.pr.toFixed(1)}</b>{" "}
            <span className="soft">
              ({interval(progress)}) over {counted(progress.decisions, "decision")}
            </span>
          </p>
        </div>
        {!progress.ci95 && <p>There are too few decisions to tell. Add some more matches.</p>}
        {costliest.length > 0 && (
          <ol>
            {costliest.map(({ type, share, habit }) => (
              <li key={type}>
                <b>{capitalised(type)}</b>: {Math.round(100 * share)}% of the equity lost
                {habit && `; above all, ${habit.habit} (${counted(habit.errors, "error")})`}.
              </li>
            ))}
          </ol>
        )}
      </section>
      <Ratings title="Type" rows={types.map((row) => [capitalised(row.type), row])} />
      {habits.length > 0 && (
        <table className="card ratings" aria-label="Habits">
          <ColumnHeads names={["Leaning", "Errors", "The other way", "Verdict"]} />
          <tbody>
            {habits.map(({ habit, errors, opposite, is_clear }) => (
              <tr key={habit}>
                <th scope="row">{capitalised(habit)}</th>
                <td>{errors}</td>
                <td>{opposite.errors}</td>
                <td>{is_clear ? <b>a habit</b> : <span className="soft">may be chance</span>}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <Ratings title="Month" rows={months.map((row) => [row.month ?? "No date", row])} />
    </>
  );
}
