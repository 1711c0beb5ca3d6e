import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "../../assets/js/transport/json.js";

test("a request reads back the same, whatever was sent before it", () => {
  const x = Array.from({ length: 200 }, (_, n) => Math.sin(n));
  for (const column of [x, x.with(0, 7), x.with(199, null), x.slice(1), [...x, 1], x.with(64, -1e-30), [], x]) {
    const request = { points: { x: column }, test: { x: column.toReversed() }, names: ["x₁", "😀", '"\\'] };
    assert.deepEqual(JSON.parse(encode(request)), request);
    assert.match(encode(request), /^[ -~]+$/);
  }
});

test("IDs that count from 0 and weights of 1 are left for Python to assume, and no others are", () => {
  const [id, weight] = [Array.from({ length: 200 }, (_, n) => n), Array(200).fill(1)];
  assert.equal(encode({ id, weight }), "{}");
  const other = { id: id.with(199, 200), weight: weight.with(0, 2), target: weight };
  assert.deepEqual(JSON.parse(encode(other)), other);
});
