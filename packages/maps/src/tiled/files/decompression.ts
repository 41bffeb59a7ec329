import { Decompress } from "fzstd";
import { Inflate } from "pako";
import { TILED_LIMITS } from "./limits.js";

type Receiver = (piece: Uint8Array) => void;
/** Throws an Error whose message gives the cause in plain words. */
type Decompressor = (packed: Uint8Array, size: number, receive: Receiver) => void;

const ZSTD_MAGIC = 0xfd2fb528;
const ZSTD_RUN_BLOCK = 1;

/** By the names that Tiled gives them. Each hands over its output in pieces, so a receiver can stop it by throwing. */
export const DECOMPRESSORS: ReadonlyMap<string, Decompressor> = new Map([
  ["", (packed, _, receive) => receive(packed)],
  ["zlib", inflate],
  ["gzip", inflate],
  ["zstd", unzstd],
]);

function inflate(packed: Uint8Array, size: number, receive: Receiver): void {
  const stream = new Inflate({ chunkSize: Math.min(size + 1024, 65_536) });
  stream.onData = receive;
  stream.push(packed, true);
  if (stream.err !== 0 || !stream.ended) throw new Error(stream.msg || "it is cut short");
}

function unzstd(packed: Uint8Array, size: number, receive: Receiver): void {
  new Decompress(receive).push(packed.subarray(0, zstdFrameLength(packed, size)), true);
}

/**
 * Measures the first frame (RFC 8878, section 3.1.1). The decoder allocates whatever window a frame asks for, and moves
 * all of it after each block, so both the window and the number of blocks are bounded before it starts.
 */
function zstdFrameLength(packed: Uint8Array, size: number): number {
  const littleEndian = (start: number, bytes: number): number => {
    if (start + bytes > packed.length) throw new Error("it is cut short");
    return packed.subarray(start, start + bytes).reduceRight((sum, byte) => sum * 256 + byte, 0);
  };
  if (littleEndian(0, 4) !== ZSTD_MAGIC) throw new Error("it does not start as zstd does");
  const flags = littleEndian(4, 1);
  const singleSegment = (flags >> 5) & 1;
  const sizeStart = 6 - singleSegment + [0, 1, 2, 4][flags & 3];
  const sizeBytes = [singleSegment, 2, 4, 8][flags >> 6];
  const descriptor = littleEndian(5, 1);
  const window = singleSegment
    ? littleEndian(sizeStart, sizeBytes)
    : 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
  if (window > TILED_LIMITS.zstdWindowBytes) {
    throw new Error(`its window is over ${TILED_LIMITS.zstdWindowBytes / 2 ** 20} MiB, so lower the compression level`);
  }
  let end = sizeStart + sizeBytes;
  for (let blocks = 0, last = 0; !last; blocks++) {
    if (blocks > 256 + size / 4096) throw new Error("it has far more blocks than its tiles could fill");
    const header = littleEndian(end, 3);
    last = header & 1;
    end += 3 + (((header >> 1) & 3) === ZSTD_RUN_BLOCK ? 1 : header >> 3);
  }
  return end + (flags & 4);
}
