// Dijkstra's algorithm on grids. It reads one request a line, and writes one reply a line.
let costs;
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const task = JSON.parse(line), open = [[0, [task.start]]], closed = new Set();
  costs = task.costs ?? costs; // A request leaves out a map that has not changed.
  while (open.length) {
    const [cost, plan] = open.sort((a, b) => b[0] - a[0]).pop(), [x, y] = plan.at(-1);
    if (`${[x, y]}` === `${task.goal}`) return console.log(JSON.stringify({ id: task.id, plan, cost }));
    if (closed.has(`${[x, y]}`)) continue;
    closed.add(`${[x, y]}`);
    for (const [u, v] of [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]])
      if (costs[v]?.[u]) open.push([cost + costs[v][u], [...plan, [u, v]]]);
  }
  console.log(JSON.stringify({ id: task.id, status: "unsolvable" }));
});
