// The four surfaces, each a point [x, y, z] for u from -1/2 to 1/2 and v from 0 to 1.
// At v = 1 a surface meets v = 0: at the same u, or at -u if it is one-sided.
// `aspect` is the board's length along v over its width along u; y points up.

const TURN = 2 * Math.PI;
const { cos, sin, min, max } = Math;

function cylinder(u, v, aspect) {
  return [sin(TURN * v), (-u * TURN) / max(aspect, 1), cos(TURN * v)];
}

function moebius(u, v, aspect) {
  const out = u * min(TURN / aspect, 1.1);
  const radius = 1 + out * cos((TURN * v) / 2);
  return [radius * sin(TURN * v), out * sin((TURN * v) / 2), radius * cos(TURN * v)];
}

function torus(u, v, aspect) {
  const tube = min(0.5, max(0.2, 1 / aspect));
  const radius = 1 + tube * cos(TURN * u);
  return [radius * sin(TURN * v), -tube * sin(TURN * u), radius * cos(TURN * v)];
}

// The bottle is a tube of circles, each [x, y, radius, tilt in degrees]. From its base it rises,
// bends over, passes through its own wall and comes back down to the base, now upside down: so
// the last circle is the first one mirrored.
const BOTTLE = [
  [0, -1.42, 0.6, 0],
  [0, -1.3, 0.92, 0],
  [0, -0.85, 1.1, 0],
  [0, -0.3, 1.0, 0],
  [0, 0.25, 0.66, 0],
  [0.02, 0.8, 0.36, 2],
  [0.12, 1.35, 0.27, 20],
  [0.48, 1.76, 0.25, 68],
  [1.02, 1.72, 0.24, 122],
  [1.3, 1.2, 0.23, 178],
  [1.08, 0.55, 0.23, 214],
  [0.55, 0.0, 0.23, 220],
  [0.14, -0.55, 0.24, 203],
  [0.01, -1.0, 0.27, 184],
  [0, -1.3, 0.37, 180],
];

/** A smooth curve through the bottle's circles (Catmull and Rom's), for `at` up to their number. */
function circleAt(at) {
  const [index, t] = [Math.floor(at), at % 1];
  const [a, b, c, d] = [-1, 0, 1, 2].map((step) => {
    const laps = Math.floor((index + step) / BOTTLE.length);
    const [x, y, radius, tilt] = BOTTLE[index + step - laps * BOTTLE.length];
    return [x, y, radius, tilt + 180 * laps];
  });
  return b.map((_value, n) => {
    const cubic = 3 * (b[n] - c[n]) + d[n] - a[n];
    const square = 2 * a[n] - 5 * b[n] + 4 * c[n] - d[n];
    return b[n] + (t * (c[n] - a[n] + t * (square + t * cubic))) / 2;
  });
}

/** How far along the board each circle is. Rows crowd where the tube is thin, as columns do. */
const SAMPLES = 600;
const DISTANCES = [0];
for (let sample = 1; sample <= SAMPLES; sample++) {
  const [before, here] = [sample - 1, sample].map((n) => circleAt((n / SAMPLES) * BOTTLE.length));
  const step = Math.hypot(...[0, 1, 2].map((n) => here[n] - before[n]));
  DISTANCES.push(DISTANCES.at(-1) + step / here[2] ** 0.8);
}

function klein(u, v) {
  const distance = (1 - v) * DISTANCES[SAMPLES]; // so the board is upright on the bottle's belly
  const sample = max(
    1,
    DISTANCES.findIndex((reached) => reached >= distance),
  );
  const short = (DISTANCES[sample] - distance) / (DISTANCES[sample] - DISTANCES[sample - 1]);
  const [x, y, radius, degrees] = circleAt(((sample - short) / SAMPLES) * BOTTLE.length);
  const [out, tilt] = [radius * sin(TURN * u), (degrees / 360) * TURN];
  return [x + out * cos(tilt), y - out * sin(tilt), radius * cos(TURN * u)];
}

/** With each surface, the way it first faces: turned about the upright, then tipped forward. */
export const SURFACES = {
  cylinder: { point: cylinder, turn: Math.PI, tip: 0.4 },
  moebius: { point: moebius, turn: 2.6, tip: 0.6 },
  torus: { point: torus, turn: Math.PI, tip: 0.75 },
  klein: { point: klein, turn: -0.2, tip: -0.36 },
};
