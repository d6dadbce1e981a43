// A 64-bit number crosses to the runtime as its high and low halves.

// The RPG Maker plugin's bundle replaces this file.
// biome-ignore lint/suspicious/noShadowRestrictedNames: that plugin's type check has no BigInt.
declare const BigInt: { (value: number): bigint; asUintN(bits: number, value: bigint): bigint };

export function joined(high: number, low: number): bigint {
  return (BigInt(high) << 32n) | BigInt(low);
}

export function halves(id: bigint): [number, number] {
  const bits = BigInt.asUintN(64, id);
  return [Number(bits >> 32n), Number(bits & 0xffff_ffffn)];
}
