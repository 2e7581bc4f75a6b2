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

test("closing in shows the whole subject, and larger than the fitted scene does", () => {
  for (const [width, height] of [
    [900, 600],
    [320, 330],
  ]) {
    for (const side of [0.01, 5, 120, 300, 490]) {
      const view = Object.assign(new Viewport(), { width, height, bounds: [0, 0, 500, 500] });
      view.fit();
      const fitted = view.scale;
      view.closeIn([0, 0, side, side / 2]);
      const [x0, y0, x1, y1] = view.screenBox([0, 0, side, side / 2]);
      assert.ok(view.scale > fitted);
      assert.ok(x0 >= 0 && y0 >= 0 && x1 <= width && y1 <= height);
      assert.ok(x1 - x0 > width / 3);
    }
  }
});
