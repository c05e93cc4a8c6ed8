"""A binary heap whose entries can get a lower priority."""


class Heap:
    def __init__(self, bug):
        self.bug, self.keys, self.priority, self.place = bug, [], {}, {}

    def least(self):
        return self.priority[self.keys[0]]

    def put(self, key, priority):
        self.priority[key] = int(priority) if self.bug == "priorities-cut-to-integers" else priority
        if key not in self.place:
            self.place[key] = len(self.keys)
            self.keys.append(key)
        elif self.bug == "cheaper-path-not-sifted-up":
            return
        at = self.place[key]
        while at and self._before(at, (at - 1) // 2):
            at = self._swap(at, (at - 1) // 2)

    def pop(self):
        self._swap(0, len(self.keys) - 1)
        key, at = self.keys.pop(), 0
        del self.place[key]
        end = len(self.keys)
        while (child := 2 * at + 1) < end:
            has_sibling = child + 1 < end - (self.bug == "heap-skips-last-child")
            child += has_sibling and self._before(child + 1, child)
            if not self._before(child, at):
                break
            at = self._swap(at, child)
        return key

    def _before(self, a, b):
        first, second = self.priority[self.keys[a]], self.priority[self.keys[b]]
        if self.bug == "priorities-compared-as-text":
            return str(first) < str(second)
        return first < second

    def _swap(self, a, b):
        keys = self.keys
        keys[a], keys[b] = keys[b], keys[a]
        self.place[keys[a]], self.place[keys[b]] = a, b
        return b
