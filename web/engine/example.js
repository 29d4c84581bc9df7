// Picks an opening play, then plays a 3-point match against a beginner and analyses it.
import { Engine } from "barpoint";

const engine = await Engine.load();

const [best] = engine.request("eval", { position: "start 31" }).plays ?? [];
console.log(best?.play, best?.equity.toFixed(3));

/** @type {import("barpoint").PlayRequest & { actions: string[] }} */
const match = { rules: { length: 3 }, names: ["Beginner", "Barpoint"], seed: 1, actions: [] };
let state = engine.request("play", match);
while (!state.winner) {
  const { best } = engine.request("play", { ...match, level: state.turn === "top" ? "beginner" : "2-ply" });
  match.actions.push(best ?? "roll");
  state = engine.request("play", { ...match, rules_only: true });
}

for (const report of engine.request("analyze", { text: state.mat }).matches) {
  for (const player of report.players) console.log(`${player.name}: PR ${player.pr.toFixed(1)}`);
}
