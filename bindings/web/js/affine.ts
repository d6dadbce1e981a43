// 2D transforms, with the fields that PixiJS's and Phaser's matrices both have.

export interface Point {
  x: number;
  y: number;
}

/** Takes x and y to `a·x + c·y + tx` and `b·x + d·y + ty`. */
export type Affine = Readonly<Record<"a" | "b" | "c" | "d" | "tx" | "ty", number>>;

export const IDENTITY: Affine = { a: 1, b: 0, c: 0, d: 1, tx: 0, ty: 0 };

export function apply(m: Affine, { x, y }: Point): Point {
  return { x: m.a * x + m.c * y + m.tx, y: m.b * x + m.d * y + m.ty };
}

/** `inner` acts first. */
export function multiply(outer: Affine, inner: Affine): Affine {
  return {
    a: outer.a * inner.a + outer.c * inner.b,
    b: outer.b * inner.a + outer.d * inner.b,
    c: outer.a * inner.c + outer.c * inner.d,
    d: outer.b * inner.c + outer.d * inner.d,
    tx: outer.a * inner.tx + outer.c * inner.ty + outer.tx,
    ty: outer.b * inner.tx + outer.d * inner.ty + outer.ty,
  };
}

export function invert({ a, b, c, d, tx, ty }: Affine): Affine {
  const det = a * d - b * c;
  const [x, y] = [(c * ty - d * tx) / det, (b * tx - a * ty) / det];
  return { a: d / det, b: -b / det, c: -c / det, d: a / det, tx: x, ty: y };
}

export function isSame(m: Affine, n: Affine): boolean {
  return m.tx === n.tx && m.ty === n.ty && m.a === n.a && m.b === n.b && m.c === n.c && m.d === n.d;
}

export function differ(m: Affine, n: Affine): boolean {
  return Math.hypot(m.a - n.a, m.b - n.b, m.c - n.c, m.d - n.d) > 1e-5;
}

/** From pixels, with y down, to WebGL's clip space. */
export function clipFromPixels(width: number, height: number): Affine {
  return { a: 2 / width, b: 0, c: 0, d: -2 / height, tx: -1, ty: 1 };
}

/**
 * What uneven scale and skew leave over, once the mirroring, the scale and the turn are taken out. It
 * keeps areas. A transform that flattens everything has none.
 */
export function stretchOf(m: Affine): Affine | undefined {
  const det = m.a * m.d - m.b * m.c;
  if (!(Math.abs(det) > 1e-12)) return undefined;
  const [scale, side] = [Math.sqrt(Math.abs(det)), Math.sign(det)];
  const turn = Math.atan2(side * m.b - m.c, side * m.a + m.d);
  const [cos, sin] = [scale * Math.cos(turn), scale * Math.sin(turn)];
  const even = { a: side * cos, b: side * sin, c: -sin, d: cos, tx: 0, ty: 0 };
  const rest = { ...multiply(m, invert(even)), tx: 0, ty: 0 };
  return differ(rest, IDENTITY) ? rest : IDENTITY;
}
