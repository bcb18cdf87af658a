// Beams and lobbed shells: the hazards that are not bullets.
#include "shmup/sim/world.h"

// A homing shell's mark holds still for this long before it lands.
#define SETTLED_MARK_S 0.6

Point beam_end(const Beam *beam, Point start, double time_s) {
    double angle = beam->angle + beam->sweep * share_between(beam->on_s, beam->off_s, time_s);
    return point_add(start, point_scale(point_from_angle(angle), BEAM_LENGTH));
}

static bool step_beam(Shmup *shmup, void *item) {
    Beam *beam = item;
    const Volley *volley = plan_volley(shmup->plan, beam->volley);
    const Enemy *enemy = enemy_of(shmup, volley->actor);
    if (enemy && beam->carrier)
        beam->start = point_add(enemy->place, beam->offset);
    bool is_silenced = volley->actor && !enemy_can_fire(shmup, enemy);
    bool is_due = shmup->now_s >= beam->on_s;
    if (is_silenced && !beam->has_fired)
        return is_due || !enemy || enemy->life == LIFE_WRECKED;
    if (is_silenced && shmup->now_s < beam->off_s) {
        beam->sweep *= share_between(beam->on_s, beam->off_s, shmup->now_s);
        beam->off_s = shmup->now_s;
    }
    if (is_due && !beam->has_fired) {
        beam->has_fired = true;
        count_fired(shmup, beam->volley);
    }
    return shmup->now_s >= beam->off_s + BEAM_FADE_S;
}

void beams_step(Shmup *shmup) {
    list_drop(shmup, LIST_BEAMS, step_beam);
}

// A shell stays through the step in which it lands, as that step's hazard.
static bool step_shell(Shmup *shmup, void *item) {
    Shell *shell = item;
    if (shell->lands_s <= shmup->previous_s)
        return true;
    if (shell->shot->homes && is_given(shmup->tick_s) &&
        shell->lands_s - shmup->now_s >= SETTLED_MARK_S)
        shell->to = world_look(shmup);
    if (shell->lands_s <= shmup->now_s)
        show_effect(shmup, EFFECT_BLAST, shell->to, shell->shot->blast, shell->color);
    return false;
}

void shells_step(Shmup *shmup) {
    list_drop(shmup, LIST_SHELLS, step_shell);
}
