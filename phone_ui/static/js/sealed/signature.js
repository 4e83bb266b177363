// Schnorr signatures in the form of Girault, Poupard and Stern, which keeps every exponent short:
// the response is not reduced, so the nonce is 128 bits longer than what it hides.

import { derive, digest } from "./hash.js";

const challenge = (key, witness, message) => digest("signature", key, witness, message) >> 128n;

const secretKey = (seed) => derive(seed, "signing key");

export const signingKey = (group, seed) => group.g(secretKey(seed));

/** The nonce comes from the seed and the message, so signing twice gives the same signature. */
export function sign(group, seed, message) {
  const nonce = (derive(seed, "nonce", 0, message) << 256n) | derive(seed, "nonce", 1, message);
  const witness = group.g(nonce);
  return [witness, nonce + secretKey(seed) * challenge(signingKey(group, seed), witness, message)];
}

export const isSigned = (group, key, message, [witness, response]) =>
  response >> 513n === 0n &&
  group.g(response) === group.product(witness, group.power(key, challenge(key, witness, message)));
