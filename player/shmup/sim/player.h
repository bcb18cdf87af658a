// The player's half of a step. It may take things out of the world, and adds none.
#pragma once

#include "shmup/sim/world.h"

// ship.c: keys and movement.
void ship_init(Shmup *shmup);
void ship_key(Shmup *shmup, KeyEvent event);
// Brings the ship to the end of this step.
void ship_step(Shmup *shmup);
// Where the keys now held will have taken it by a later time.
Point ship_place_at(const Shmup *shmup, int64_t time_us);
// -1, 0 or 1 on each axis.
Point ship_direction(const Shmup *shmup);

static inline bool ship_holds(const Shmup *shmup, Key key) {
    return has_bit(shmup->ship.keys, key);
}

// The ship's shots and bombs.
void weapons_step(Shmup *shmup);

// combat.c: what touches the ship, what damage does to enemies, and what mends them.
// The roll of `damage` this far from its centre, through the entity's armour.
double damage_roll(const Damage *damage, double distance, uint64_t key, const EntityDef *target);
double armor_factor(const EntityDef *entity, DamageType type);
// Whether shots can reach it: it is in view, and not hidden or under a hatch.
bool enemy_is_exposed(const Shmup *shmup, const Enemy *enemy);
// Whether a shot that reached it would harm it.
bool enemy_takes_damage(const Shmup *shmup, const Enemy *enemy);
void enemy_hurt(Shmup *shmup, Enemy *enemy, double amount);
void enemies_mend(Shmup *shmup);
// Clears bullets within `radius` of `centre`, and shells that would land there.
// Returns how many.
int clear_hazards(Shmup *shmup, Point centre, double radius);

// Moves the bullets, and settles what touches or grazes the ship.
void contact_step(Shmup *shmup);
// Counts a hit that can no longer be bombed away.
void contact_settle_hit(Shmup *shmup);

// score.c
void score_step(Shmup *shmup);
int score_multiplier(const Score *score);
void score_add(Shmup *shmup, int64_t points);
void score_kill(Shmup *shmup, const Enemy *enemy);
void score_phase(Shmup *shmup, double share_of_time_left);
void score_graze(Shmup *shmup);
void score_keep_chain(Shmup *shmup);
void score_break_chain(Shmup *shmup);
// Fire or bomb was pressed at this time.
void score_action(Shmup *shmup, double time_s);
void score_finish(Shmup *shmup);
