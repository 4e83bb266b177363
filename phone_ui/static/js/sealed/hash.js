// SHA-256 (FIPS 180-4) and HMAC (RFC 2104), because a page on plain HTTP has no `crypto.subtle`.

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** The first 32 bits after the point of a root, found in whole numbers so that no engine rounds it. */
function rootBits(prime, degree) {
  const scaled = BigInt(prime) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 40n; bit; bit >>= 1n) if ((root | bit) ** degree <= scaled) root |= bit;
  return Number(BigInt.asIntN(32, root));
}

const START = Int32Array.from(PRIMES.slice(0, 8), (prime) => rootBits(prime, 2n));
const ROUNDS = Int32Array.from(PRIMES, (prime) => rootBits(prime, 3n));
const BLOCK = 64;

const turn = (word, by) => (word >>> by) | (word << (32 - by));

function absorb(state, w) {
  for (let i = 16; i < 64; i++) {
    const s0 = turn(w[i - 15], 7) ^ turn(w[i - 15], 18) ^ (w[i - 15] >>> 3);
    const s1 = turn(w[i - 2], 17) ^ turn(w[i - 2], 19) ^ (w[i - 2] >>> 10);
    w[i] = w[i - 16] + s0 + w[i - 7] + s1;
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let i = 0; i < 64; i++) {
    const t1 = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + w[i];
    const t2 = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [h, g, f, e, d, c, b, a] = [g, f, e, (d + t1) | 0, c, b, a, (t1 + t2) | 0];
  }
  [a, b, c, d, e, f, g, h].forEach((word, i) => (state[i] += word));
}

export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const input = new DataView(padded.buffer);
  input.setUint32(padded.length - 4, bytes.length * 8);

  const [state, words] = [START.slice(), new Int32Array(64)];
  for (let at = 0; at < padded.length; at += BLOCK) {
    for (let i = 0; i < 16; i++) words[i] = input.getInt32(at + 4 * i);
    absorb(state, words);
  }
  return Uint8Array.from({ length: 32 }, (_, i) => state[i >> 2] >>> (24 - 8 * (i % 4)));
}

/** `key` is at most one block long. */
export function hmac(key, bytes) {
  const pad = (mask) => Array.from({ length: BLOCK }, (_, i) => (key[i] ?? 0) ^ mask);
  return sha256([...pad(0x5c), ...sha256([...pad(0x36), ...bytes])]);
}

/** Each part goes with its length, so that no two lists read the same. Numbers are in hex. */
function encode(parts) {
  const texts = parts.map((part) => (typeof part === "string" ? part : part.toString(16)));
  return new TextEncoder().encode(texts.map((text) => `${text.length}:${text}`).join(""));
}

const toNumber = (bytes) => bytes.reduce((number, byte) => (number << 8n) | BigInt(byte), 0n);

/** A list of numbers and ASCII strings, hashed to a 256-bit number. */
export const digest = (...parts) => toNumber(sha256(encode(parts)));

/** A 256-bit number that looks random to anyone without `seed`. */
export const derive = (seed, ...parts) => toNumber(hmac(seed, encode(parts)));
