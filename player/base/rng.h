// The seeded generator, SplitMix64. Stored replays depend on its every number, so the algorithm
// is fixed for good. Draw one number per statement: C leaves the order of arguments open.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Rng;

static inline Rng rng_new(uint64_t seed) {
    return (Rng){.state = seed};
}

static inline uint64_t rng_next(Rng *rng) {
    uint64_t bits = rng->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

// Folds `value` into `hash`; for keys and for hashes of state.
static inline uint64_t rng_mix(uint64_t hash, uint64_t value) {
    Rng first = rng_new(hash);
    Rng second = rng_new(rng_next(&first) ^ value);
    return rng_next(&second);
}

// A stream of its own for each pair of keys, such as an emitter and a shot, whatever else drew.
static inline Rng rng_keyed(uint64_t seed, uint64_t key, uint64_t subkey) {
    return rng_new(rng_mix(rng_mix(seed, key), subkey));
}

// From 0 to `bound` - 1.
static inline uint32_t rng_below(Rng *rng, uint32_t bound) {
    return (uint32_t)(((rng_next(rng) >> 32) * bound) >> 32);
}

// From 0 up to, but not including, 1.
static inline double rng_unit(Rng *rng) {
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}

static inline double rng_between(Rng *rng, double low, double high) {
    return low + (high - low) * rng_unit(rng);
}
