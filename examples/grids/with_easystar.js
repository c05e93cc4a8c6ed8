// easystarjs. Each cost is a type of tile.
const EasyStar = require("easystarjs");
let costs;
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const task = JSON.parse(line), finder = new EasyStar.js();
  costs = task.costs ?? costs;
  const tiles = [...new Set(costs.flat())].filter(Boolean);
  finder.setGrid(costs), finder.setAcceptableTiles(tiles), finder.disableCornerCutting(), finder.enableSync();
  tiles.forEach((tile) => finder.setTileCost(tile, tile));
  if (task.diagonal) finder.enableDiagonals();
  const reply = (path) => (path ? { plan: path.map(({ x, y }) => [x, y]) } : { status: "unsolvable" });
  finder.findPath(...task.start, ...task.goal, (path) => console.log(JSON.stringify({ id: task.id, ...reply(path) })));
  finder.calculate();
});
