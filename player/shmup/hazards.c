#include "shmup/hazards.h"

#include "shmup/sim/world.h"

static void add_hazard(GArray *hazards, Point from, Point to, double radius, bool is_beam,
                       int32_t volley) {
    Hazard hazard = {.x0 = (float)from.x,
                     .y0 = (float)from.y,
                     .x1 = (float)to.x,
                     .y1 = (float)to.y,
                     .radius = (float)radius,
                     .is_beam = is_beam,
                     .volley = volley};
    g_array_append_val(hazards, hazard);
}

static void list_bullets(const Bullets *bullets, GArray *hazards) {
    g_array_set_size(hazards, (guint)(bullets->count - bullets->gone_count));
    guint count = 0;
    for (size_t i = 0; i < bullets->count; i++) {
        const BulletInfo *info = &bullets->infos[i];
        if (!info->is_gone && !info->is_gold)
            g_array_index(hazards, Hazard, count++) = (Hazard){.x0 = bullets->x[i] - bullets->dx[i],
                                                               .y0 = bullets->y[i] - bullets->dy[i],
                                                               .x1 = bullets->x[i],
                                                               .y1 = bullets->y[i],
                                                               .radius = (float)info->shot->radius,
                                                               .volley = info->volley};
    }
    g_array_set_size(hazards, count);
}

void shmup_hazards(const Shmup *shmup, GArray *hazards) {
    list_bullets(&shmup->bullets, hazards);
    for (guint i = 0; i < LIST_LENGTH(shmup, BEAMS); i++) {
        const Beam *beam = LIST_ITEM(shmup, BEAMS, Beam, i);
        if (beam_is_on(beam, shmup->now_s) && !volley_is_gold(shmup, beam->volley))
            add_hazard(hazards, beam->start, beam_end(beam, beam->start, shmup->now_s),
                       beam->shot->radius, true, beam->volley);
    }
    for (guint i = 0; i < LIST_LENGTH(shmup, SHELLS); i++) {
        const Shell *shell = LIST_ITEM(shmup, SHELLS, Shell, i);
        if (shell->lands_s <= shmup->now_s && !volley_is_gold(shmup, shell->volley))
            add_hazard(hazards, shell->to, shell->to, shell->shot->blast, false, shell->volley);
    }
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++) {
        const Enemy *enemy = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        if (enemy_is_solid(shmup, enemy))
            add_hazard(hazards, enemy->previous_place, enemy->place,
                       enemy->actor->entity->collision_radius, false, -1);
    }
}
