// Finds what each pixel sees of a surface. It needs no WebGL, which many school machines lack:
// this is done once for each angle, and a frame of the game is then only a look-up per pixel.

const [ACROSS, ALONG] = [72, 168]; // the mesh
const EYE = 4.5; // its distance, in radii of the surface
const LIGHT = [-0.38, 0.6, 0.7];

/** A surface's points on a grid, with their normals, scaled to fit a ball of radius 1. */
export function meshOf(point) {
  const vertices = [];
  for (let row = 0; row <= ALONG; row++) {
    for (let col = 0; col <= ACROSS; col++) {
      const [u, v] = [col / ACROSS - 0.5, row / ALONG];
      const at = point(u, v);
      const tangents = [point(u + 1e-4, v), point(u, v + (row < ALONG ? 1e-4 : -1e-4))];
      const [a, b] = tangents.map((near) => near.map((value, axis) => value - at[axis]));
      const normal = [1, 2, 0].map((n) => a[n] * b[(n + 1) % 3] - a[(n + 1) % 3] * b[n]);
      vertices.push({ u, v, at, normal: normal.map((value) => value / Math.hypot(...normal)) });
    }
  }
  const centre = [0, 1, 2].map((axis) => {
    const values = vertices.map(({ at }) => at[axis]);
    return (Math.min(...values) + Math.max(...values)) / 2;
  });
  for (const vertex of vertices) vertex.at = vertex.at.map((value, axis) => value - centre[axis]);
  const radius = Math.max(...vertices.map(({ at }) => Math.hypot(...at)));
  for (const vertex of vertices) vertex.at = vertex.at.map((value) => value / radius);
  return vertices;
}

/** For each pixel, its nearest `layers` sheets of the surface, front first. */
export class Raster {
  constructor(width, height, layers) {
    Object.assign(this, { width, height, layers });
    this.counts = new Uint8Array(width * height);
    this.depths = new Float32Array(width * height * layers);
    this.texels = new Int32Array(width * height * layers);
    this.lights = new Uint8Array(width * height * layers);
  }

  /** `locate(u, v)` gives a number to keep in `texels`, or -1 where the board has no cell. */
  draw(mesh, pose, locate) {
    this.counts.fill(0);
    this.locate = locate;
    const seen = this.project(mesh, pose);
    for (let row = 0; row < ALONG; row++) {
      for (let col = 0; col < ACROSS; col++) {
        const corner = row * (ACROSS + 1) + col;
        const below = corner + ACROSS + 1;
        this.triangle(seen[corner], seen[corner + 1], seen[below]);
        this.triangle(seen[below], seen[corner + 1], seen[below + 1]);
      }
    }
  }

  project(mesh, { turn, tip, zoom }) {
    const [cosTurn, sinTurn, cosTip, sinTip] = [turn, tip].flatMap((a) => [
      Math.cos(a),
      Math.sin(a),
    ]);
    const rotated = ([x, y, z]) => {
      const forward = z * cosTurn - x * sinTurn;
      return [
        x * cosTurn + z * sinTurn,
        y * cosTip - forward * sinTip,
        y * sinTip + forward * cosTip,
      ];
    };
    const size = Math.min(this.width, this.height) * 0.48 * zoom;
    return mesh.map(({ u, v, at, normal }) => {
      const [[x, y, z], [nx, ny, nz]] = [rotated(at), rotated(normal)];
      const perspective = (size * EYE) / (EYE - z);
      // Both faces are lit alike, since a one-sided surface has no outside.
      const facing = Math.abs(nz * (EYE - z) - nx * x - ny * y) / Math.hypot(x, y, EYE - z);
      const lit = Math.abs(nx * LIGHT[0] + ny * LIGHT[1] + nz * LIGHT[2]);
      const light = 255 * Math.min(1, 0.45 * lit + 0.6 * Math.sqrt(facing));
      return {
        x: this.width / 2 + x * perspective,
        y: this.height / 2 - y * perspective,
        z,
        u,
        v,
        light,
      };
    });
  }

  triangle(a, b, c) {
    const area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    const left = Math.max(0, Math.ceil(Math.min(a.x, b.x, c.x)));
    const right = Math.min(this.width - 1, Math.max(a.x, b.x, c.x));
    const bottom = Math.min(this.height - 1, Math.max(a.y, b.y, c.y));
    for (let y = Math.max(0, Math.ceil(Math.min(a.y, b.y, c.y))); y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const ofB = ((x - a.x) * (c.y - a.y) - (y - a.y) * (c.x - a.x)) / area;
        const ofC = ((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)) / area;
        const ofA = 1 - ofB - ofC;
        if (!(ofA >= -1e-9 && ofB >= -1e-9 && ofC >= -1e-9)) continue;
        this.keep(
          y * this.width + x,
          ofA * a.z + ofB * b.z + ofC * c.z,
          this.locate(ofA * a.u + ofB * b.u + ofC * c.u, ofA * a.v + ofB * b.v + ofC * c.v),
          ofA * a.light + ofB * b.light + ofC * c.light,
        );
      }
    }
  }

  /** Slip a sheet in among those that the pixel already has. */
  keep(pixel, depth, texel, light) {
    if (texel < 0) return;
    const { depths, texels, lights, layers } = this;
    const [first, count] = [pixel * layers, this.counts[pixel]];
    let place = first;
    while (place < first + count && depths[place] > depth + 1e-5) place++;
    if (place === first + layers) return;
    if (place < first + count && depths[place] > depth - 1e-5) return; // two triangles' shared edge
    this.counts[pixel] = Math.min(layers, count + 1);
    for (let later = first + this.counts[pixel] - 1; later > place; later--) {
      depths[later] = depths[later - 1];
      texels[later] = texels[later - 1];
      lights[later] = lights[later - 1];
    }
    depths[place] = depth;
    texels[place] = texel;
    lights[place] = light;
  }
}
