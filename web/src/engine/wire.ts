/** Messages as JSON with typed arrays set aside, as in `fourfold/core/wire.py`. */

const ARRAYS = { float64: Float64Array, int32: Int32Array, uint32: Uint32Array, uint8: Uint8Array };

export interface Packed {
  text: string;
  buffers: ArrayBuffer[];
}

export type FromWorker = { loading: number } | { ready: true } | { failed: string } | Packed;

/** The buffers are copies, so they can be transferred. */
export function pack(message: unknown): Packed {
  const buffers: ArrayBuffer[] = [];
  const text = JSON.stringify(message, (_, value) => {
    const dtype = Object.entries(ARRAYS).find(([, kind]) => value instanceof kind)?.[0];
    return dtype ? { $buffer: buffers.push(value.slice().buffer) - 1, dtype } : value;
  });
  return { text, buffers };
}

export function unpack<T>({ text, buffers }: Packed): T {
  return JSON.parse(text, (_, value) =>
    value?.$buffer === undefined
      ? value
      : new ARRAYS[value.dtype as keyof typeof ARRAYS](buffers[value.$buffer]),
  );
}
