import assert from "node:assert/strict";
import { test } from "node:test";
import { Viewport } from "../../web/src/canvas/viewport.ts";

for (const down of [1, -1]) {
  test(`zooming keeps the spot under the pointer, with y times ${down}`, () => {
    const bounds = [496800, 5181700, 496900, 5181750];
    const view = Object.assign(new Viewport(), { width: 900, height: 600, down, bounds });
    view.fit();
    assert.deepEqual(view.toScene([450, 300]), [496850, 5181725]);
    const [x, y] = view.toScene([200, 250]);
    view.zoom(40, [200, 250]);
    assert.ok(Math.hypot(view.screenX(x) - 200, view.screenY(y) - 250) < 1e-4);
  });
}
