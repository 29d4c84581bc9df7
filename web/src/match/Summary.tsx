import type { Level, MatchReport, PlayerReport, Tally } from "barpoint";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";

import { call, think } from "../engine/pool";
import { LevelSelect } from "../judgement/LevelSelect";
import { analyseAgain, fileOf } from "../library/analysing";
import type { StoredMatch } from "../library/db";
import { shownNames, title } from "../library/players";
import { download } from "../ui/download";
import { percent, signed } from "../ui/format";
import { tell } from "../ui/notices";

function rating({ pr, decisions }: Omit<Tally, "equity_lost">): ReactNode {
  return decisions ? (
    <>
      {pr.toFixed(1)} <span className="soft">({decisions})</span>
    </>
  ) : (
    "–"
  );
}

/** Each player's figures, what is odd about the file, and the ways to take the match elsewhere. */
export function Summary({ match, report }: { match: StoredMatch; report: MatchReport }): ReactNode {
  const [level, setLevel] = useState<Level>("deep");
  const [names, isMatch] = [shownNames(match.names), report.match_length > 0];
  const rows: Record<string, (player: PlayerReport) => ReactNode> = {
    "PR (decisions)": (player) => <b>{rating(player)}</b>,
    "Checker play": (player) => rating(player.checker),
    Cube: (player) => rating(player.cube),
    "Errors (blunders)": (player) => `${player.errors} (${player.blunders})`,
    Luck: ({ luck }) => (isMatch ? `${signed(100 * luck, 1)}%` : signed(luck, 2)),
    "Luck-adjusted result": ({ luck_adjusted_result: result }) =>
      isMatch ? percent(result) : signed(result, 2),
  };
  const notes = [
    ...report.notes,
    ...report.illegal_plays.map(
      ({ game, player, cause }) =>
        `game ${game} has an illegal play by ${names[player]}, which is not graded: ${cause}`,
    ),
  ];
  const saveMat = async (): Promise<void> => {
    const { matches, slips } = await think("convert", await fileOf(match.id));
    download(`${title(match)}.mat`, matches.join("\n"));
    if (slips.length)
      tell({ text: "The new file lacks what could not be read.", details: slips, isError: true });
  };
  const savePage = async (): Promise<void> =>
    download(`${title(match)}.html`, await call("page", [report, match.fileName]));

  return (
    <section className="card stack" aria-label="Summary">
      <table>
        <thead>
          <tr>
            <th scope="col">
              At {report.level}
              {report.second_look && `, errors at ${report.second_look}`}
            </th>
            {names.map((name, seat) => (
              <th key={seat} scope="col">
                <bdi>{name}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Object.entries(rows).map(([label, figure]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {report.players.map((player, seat) => (
                <td key={seat}>{figure(player)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {notes.length > 0 && (
        <ul className="error" aria-label="Notes">
          {notes.map((note, index) => (
            <li key={index}>{note}</li>
          ))}
        </ul>
      )}
      <div className="row fields">
        <LevelSelect label="The whole match at" value={level} onChange={setLevel} />
        <button disabled={!!match.wanted} onClick={() => void analyseAgain(match.id, level)}>
          Analyse again
        </button>
      </div>
      <div className="row">
        <button onClick={() => void saveMat()}>
          <Download /> Match (.mat)
        </button>
        <button onClick={() => void savePage()}>
          <Download /> Report (.html)
        </button>
      </div>
    </section>
  );
}
