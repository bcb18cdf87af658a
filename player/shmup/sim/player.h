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

static inline int ship_key_bit(Key key) {
    return key == KEY_STRIKE ? 0 : (int)key;
}

static inline bool ship_holds(const Shmup *shmup, Key key) {
    return has_bit(shmup->ship.keys, ship_key_bit(key));
}

// The ship's shots and bombs.
void weapons_step(Shmup *shmup);
// Fires the cannons that a strike does; `might` multiplies their damage.
void weapons_strike(Shmup *shmup, double might);

// strikes.c: what a strike does, and the overdrive that it charges.
void strike_press(Shmup *shmup, int64_t time_us);
void strikes_step(Shmup *shmup);
// How far a PGREAT turns bullets into gems now.
double strike_reach(const Shmup *shmup);
void overdrive_charge(Shmup *shmup, double share);
void overdrive_set_off(Shmup *shmup);

static inline bool overdrive_is_on(const Shmup *shmup) {
    return shmup->now_s < shmup->ship.overdrive_until_s;
}

// pickups.c: gems, gold, power and repairs.
void pickups_step(Shmup *shmup);
// Makes gems of the bullets within `reach` of the ship.
void pickups_reap(Shmup *shmup, double reach);
// Makes the power and the repairs within `reach` fly to the ship.
void pickups_draw_in(Shmup *shmup, double reach);
void pickup_collect(Shmup *shmup, PickupKind kind, Point place);
// What a kill leaves behind, if anything.
void pickups_drop(Shmup *shmup, Point place);
// Makes gold of all that a boss has fired in this phase, and gems of every other bullet.
void pickups_gild(Shmup *shmup, const Enemy *boss);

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
// Settles what earlier damage has left: beaten bosses whose time is up, and the actors from
// `first_actor` on that did not arrive in this step.
void enemies_settle(Shmup *shmup, guint first_actor);
// Clears bullets within `radius` of `centre`, and shells that would land there, but no gold.
// Returns how many.
int clear_hazards(Shmup *shmup, Point centre, double radius);

// Moves the bullets, and settles what touches or grazes the ship.
void contact_step(Shmup *shmup);
// Counts a hit that can no longer be bombed away.
void contact_settle_hit(Shmup *shmup);

// score.c
void score_step(Shmup *shmup);
int score_multiplier(const Shmup *shmup);
void score_add(Shmup *shmup, PointsKind kind, int64_t points);
void score_strike(Shmup *shmup, const Strike *strike);
void score_misses(Shmup *shmup, int count);
void score_kill(Shmup *shmup, const Actor *actor, Point place);
void score_phase(Shmup *shmup, double share_of_time_left);
void score_graze(Shmup *shmup);
void score_keep_chain(Shmup *shmup);
void score_hit(Shmup *shmup);
// Fire or bomb was pressed at this time.
void score_action(Shmup *shmup, double time_s);
void score_finish(Shmup *shmup);
// With all that is worked out from the counts, but for the state hash.
ShmupResult score_totals(const Shmup *shmup);
