// npm's pathfinding. The arguments name its finder and, if not the default one, its heuristic.
const PF = require("pathfinding"), [finder, heuristic] = process.argv.slice(2);
let walls;
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const task = JSON.parse(line);
  if (task.costs) walls = task.costs.map((row) => row.map((cost) => (cost ? 0 : 1)));
  const diagonalMovement = PF.DiagonalMovement[task.diagonal ? "OnlyWhenNoObstacles" : "Never"];
  const chosen = new PF[finder]({ diagonalMovement, heuristic: PF.Heuristic[heuristic] });
  const plan = chosen.findPath(...task.start, ...task.goal, new PF.Grid(walls));
  console.log(JSON.stringify({ id: task.id, ...(plan.length ? { plan } : { status: "unsolvable" }) }));
});
