import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera, GUTTER } from "web/board/camera.js";
import { distance } from "web/lib/points.js";

const near = (a, b) => assert.ok(distance(a, b) < 1e-6, `${a} is not ${b}`);

function cameraOn(columns, rows, width = 800, height = 600) {
  const camera = new Camera(columns, rows);
  camera.resize(width, height);
  return camera;
}

function shows(camera, point) {
  const [x, y] = camera.toScreen(point);
  return x > GUTTER && x < camera.view.width && y > 0 && y < camera.view.height - GUTTER;
}

test("at first the whole sheet is in view, and fills it one way", () => {
  for (const [columns, rows] of [
    [60, 40],
    [100, 3],
    [3, 100],
    [100, 100],
  ]) {
    const camera = cameraOn(columns, rows);
    assert.ok(shows(camera, [0, 0]) && shows(camera, [columns - 1, rows - 1]));
    assert.ok(Math.max((columns * camera.scale) / 800, (rows * camera.scale) / 600) > 0.9);
    assert.ok(!camera.zoomed);
  }
});

test("a tiny sheet is centred beside the numbers, and not blown up", () => {
  const camera = cameraOn(3, 3);
  assert.equal(camera.scale, 72);
  near(camera.toScreen([1, 1]), [407, 293]);
});

test("a sheet that fits cannot be dragged", () => {
  const camera = cameraOn(13, 11);
  const before = camera.toScreen([0, 0]);
  camera.pan(100, -50);
  near(camera.toScreen([0, 0]), before);
});

test("zooming keeps the point under the pointer in place", () => {
  const camera = cameraOn(60, 40);
  const [scale, pixel] = [camera.scale, camera.toScreen([20, 25])];
  camera.zoom(3, ...pixel);
  assert.equal(camera.scale, 3 * scale);
  assert.ok(camera.zoomed);
  near(camera.toScreen([20, 25]), pixel);
});

test("zooming stops at 64 pixels a square, and at the whole sheet", () => {
  const camera = cameraOn(60, 40);
  const whole = camera.toScreen([59, 39]);
  camera.zoom(1000, 10, 10);
  assert.equal(camera.scale, 64);
  camera.zoom(0);
  near(camera.toScreen([59, 39]), whole);
  assert.ok(!camera.zoomed);
});

test("a zoomed sheet follows a drag, as far as its corners", () => {
  const camera = cameraOn(60, 40);
  camera.zoom(4);
  const [x, y] = camera.toScreen([30, 20]);
  camera.pan(30, -20);
  near(camera.toScreen([30, 20]), [x + 30, y - 20]);
  camera.pan(1e5, 1e5);
  assert.ok(shows(camera, [0, 0]) && !shows(camera, [-1, 0]) && !shows(camera, [0, -1]));
  camera.pan(-1e5, -1e5);
  assert.ok(shows(camera, [59, 39]) && !shows(camera, [60, 39]) && !shows(camera, [59, 40]));
});

test("revealing a point pans only if it is out of view", () => {
  const camera = cameraOn(60, 40);
  camera.zoom(4);
  const before = camera.toScreen([0, 0]);
  camera.reveal([31, 21]);
  near(camera.toScreen([0, 0]), before);
  for (const point of [
    [0, 0],
    [59, 39],
    [5, 30],
    [40, 2],
  ]) {
    assert.ok(!shows(camera, point));
    camera.reveal(point);
    assert.ok(shows(camera, point));
  }
});

test("a resized window keeps the zoom", () => {
  const camera = cameraOn(60, 40);
  camera.zoom(2);
  camera.resize(400, 700);
  assert.equal(camera.scale, 2 * cameraOn(60, 40, 400, 700).scale);
});

test("a pixel picks the nearest point, if that is within reach", () => {
  const camera = cameraOn(13, 11);
  const pick = (point, reach) => camera.pointAt(camera.toScreen(point), reach);
  assert.deepEqual(pick([4.4, 6.6]), [4, 7]);
  assert.deepEqual(pick([12.7, 10]), [12, 10]);
  assert.deepEqual(pick([3, -0.7]), [3, 0]);
  assert.equal(pick([12.8, 10]), null);
  assert.equal(pick([3, 10.8]), null);
  assert.equal(pick([4.4, 6.6], 0.42), null);
});
