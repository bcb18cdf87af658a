// Hashes the bits of a run, so that the least drift between two machines shows.
#include "shmup/sim/state.h"

static uint64_t with_numbers(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = rng_mix(hash, number_bits(numbers[i] + 0.0)); // adding 0 makes -0 into 0
    return hash;
}

#define WITH(hash, ...)                                 \
    with_numbers((hash), (const double[]){__VA_ARGS__}, \
                 sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

// A sum, so that it is one vector loop and does not depend on when gaps are closed.
static uint64_t bullets_sum(const Bullets *bullets) {
    const uint32_t odd_factor = 0x9E3779B1U;
    uint32_t sum = 0;
    for (size_t i = 0; i < bullets->count; i++) {
        uint32_t x = 0;
        uint32_t y = 0;
        memcpy(&x, &bullets->x[i], sizeof x);
        memcpy(&y, &bullets->y[i], sizeof y);
        sum += (x ^ (y * odd_factor)) * (uint32_t)(bullets->reach[i] > 0);
    }
    return sum;
}

uint64_t state_hash(const Shmup *shmup) {
    const Ship *ship = &shmup->ship;
    const ShmupResult *totals = &shmup->score.totals;
    uint64_t hash = rng_mix(shmup->history, bullets_sum(&shmup->bullets));
    hash = WITH(hash, (double)shmup->step, ship->place.x, ship->place.y, ship->facing, ship->health,
                ship->bombs_left, (double)ship->shot_count, (double)totals->score, totals->hits,
                totals->grazes, totals->kills, (double)totals->bullets_fired, shmup->score.chain,
                shmup->score.groove);
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++) {
        const Enemy *enemy = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        hash = WITH(hash, enemy->place.x, enemy->place.y, enemy->yaw, enemy->health, enemy->life);
    }
    for (guint i = 0; i < LIST_LENGTH(shmup, BEAMS); i++) {
        const Beam *beam = LIST_ITEM(shmup, BEAMS, Beam, i);
        hash = WITH(hash, beam->start.x, beam->start.y, beam->angle, beam->off_s);
    }
    for (guint i = 0; i < LIST_LENGTH(shmup, SHELLS); i++) {
        const Shell *shell = LIST_ITEM(shmup, SHELLS, Shell, i);
        hash = WITH(hash, shell->to.x, shell->to.y, shell->lands_s);
    }
    return hash;
}
