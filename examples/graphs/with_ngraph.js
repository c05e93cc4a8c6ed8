// npm's ngraph.path. The argument names the finder: aStar or nba.
const createGraph = require("ngraph.graph"), createFinder = require("ngraph.path")[process.argv[2]];
let edges;
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const task = JSON.parse(line), graph = createGraph({ multigraph: true });
  edges = task.edges ?? edges;
  for (let node = 0; node < task.nodes; node++) graph.addNode(node);
  for (const [from, to, cost] of edges) graph.addLink(from, to, cost);
  // The library takes one goal, so several goals lead to one further node for free.
  if (task.goals.length !== 1) graph.addNode("end"), task.goals.forEach((goal) => graph.addLink(goal, "end", 0));
  const finder = createFinder(graph, { oriented: true, distance: (from, to, link) => link.data });
  const path = finder.find(task.start, task.goals.length === 1 ? task.goals[0] : "end");
  const plan = path.map((node) => node.id).filter((id) => id !== "end").reverse();
  console.log(JSON.stringify(path.length ? { id: task.id, plan } : { id: task.id, status: "unsolvable" }));
});
