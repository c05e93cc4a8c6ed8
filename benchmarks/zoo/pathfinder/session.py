"""What one process keeps between its queries, where a bug of state lives."""

from pathfinder.answers import search, space_of


def _size(request):
    return len(request["costs"]), len(request["costs"][0])


class Session:
    def __init__(self, setup, bug=""):
        self.setup, self.bug, self.request = setup, bug, {}
        self.paths, self.estimates, self.closed_by, self.searches = {}, {}, {}, 0

    def find_path(self, news):
        """`news` is a request, which leaves out a map that has not changed."""
        walls = self._walls()
        self.request |= self._with_leftovers(news)
        if "costs" in news or "edges" in news:
            self.estimates, self.closed_by = {}, {}
            if self.bug != "cache-survives-new-weights" or walls != self._walls():
                self.paths = {}
        space = space_of(self.request, self.bug)
        ends = space.start, *space.goals
        self.searches += 1
        match self.bug:
            case "cached-path-reused-backwards" if len(ends) == 2 and self.paths.get(ends[::-1]):
                return self.paths[ends[::-1]][::-1]
            case "cache-survives-new-weights" if (*ends, self.request["diagonal"]) in self.paths:
                return self.paths[*ends, self.request["diagonal"]]
            case "cache-survives-new-weights":
                ends += (self.request["diagonal"],)
            case "estimates-kept-for-the-next-goal":
                estimate = space.heuristic
                space.heuristic = lambda node: self.estimates.setdefault(node, estimate(node))
            case "failed-search-leaves-nodes-closed":
                self._mark_closed(space, 0)
            case "search-counter-wraps-at-256":
                self._mark_closed(space, self.searches % 256)
        path = self.paths[ends] = search(space, self.setup, self.bug)
        if path and self.bug == "failed-search-leaves-nodes-closed":
            self.closed_by = {}
        return path

    def _with_leftovers(self, news):
        """The request, mixed with what the bug keeps of earlier ones."""
        old, new_map = self.request, "costs" in news or "edges" in news
        match self.bug:
            case "removed-walls-stay" if old and new_map and _size(old) == _size(news):
                rows = zip(old["costs"], news["costs"], strict=True)
                costs = [[a and b for a, b in zip(*pair, strict=True)] for pair in rows]
                return news | {"costs": costs}
            case "neighbours-kept-when-the-rules-change" if not new_map:
                return news | {"diagonal": old["diagonal"]}
            case "goals-of-earlier-queries-stay" if not new_map:
                return news | {"goals": [*old["goals"], *news["goals"]]}
            case "new-edges-join-the-old-ones" if new_map and old.get("nodes") == news["nodes"]:
                return news | {"edges": [*old["edges"], *news["edges"]]}
        return news

    def _walls(self):
        return [[not cost for cost in row] for row in self.request.get("costs", ())]

    def _mark_closed(self, space, mark):
        """Expanded nodes get the mark, and nodes that had it before are left out."""
        stale = {node for node, last in self.closed_by.items() if last == mark}
        successors = space.successors

        def marking(node):
            self.closed_by[node] = mark
            return [move for move in successors(node) if move[0] not in stale]

        space.successors = marking
