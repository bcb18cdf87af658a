#include "shmup/outline.h"

#include "shmup/sim/player.h"

static int compare_waves(const void *left, const void *right) {
    double a = ((const OutlineWave *)left)->from_s;
    double b = ((const OutlineWave *)right)->from_s;
    return (a > b) - (a < b);
}

static void add_wave(GArray *waves, const StageClock *clock, const WaveDef *wave) {
    int color = wave->color != NOT_CHOSEN ? wave->color : wave->entity->color;
    OutlineWave whole = {.name = *wave->is.name ? wave->is.name : wave->entity->is.name,
                         .from_s = stage_clock_time(clock, wave->from),
                         .to_s =
                             stage_clock_time(clock, wave->to + wave->stagger * (wave->count - 1)),
                         .color = color != NOT_CHOSEN ? (StageColor)color : COLOR_RED,
                         .is_boss = wave->is_boss};
    if (wave->phases.count == 0)
        g_array_append_val(waves, whole);
    for (size_t i = 0; i < wave->phases.count; i++) {
        const PhaseDef *phase = wave->phases.items[i];
        OutlineWave part = whole;
        part.name = *phase->is.name ? phase->is.name : whole.name;
        part.from_s = stage_clock_time(clock, phase->from);
        if (i > 0)
            g_array_index(waves, OutlineWave, waves->len - 1).to_s = part.from_s;
        g_array_append_val(waves, part);
    }
}

GArray *outline_waves(const StagePlan *plan) {
    GArray *waves = g_array_new(FALSE, FALSE, sizeof(OutlineWave));
    for (size_t i = 0; i < plan->definition->waves.count; i++)
        add_wave(waves, &plan->clock, plan->definition->waves.items[i]);
    g_array_sort(waves, compare_waves);
    return waves;
}

static int compare_volleys(const void *left, const void *right) {
    double a = ((const OutlineVolley *)left)->time_s;
    double b = ((const OutlineVolley *)right)->time_s;
    return (a > b) - (a < b);
}

GArray *outline_volleys(const StagePlan *plan) {
    GArray *volleys = g_array_new(FALSE, FALSE, sizeof(OutlineVolley));
    for (size_t i = 0; i < plan->info.volley_count; i++) {
        const Volley *volley = plan_volley(plan, i);
        const ShotDef *shot = volley->cannon->shots.items[0];
        OutlineVolley seen = {.index = i,
                              .time_s = volley->info.time_s,
                              .beat = volley->info.beat,
                              .pattern = volley->info.pattern,
                              .file = volley->cannon->is.block->where.file,
                              .line = volley->info.line,
                              .color = shot->color != NOT_CHOSEN ? (StageColor)shot->color
                                                                 : volley->color};
        if (!volley->is_muted)
            g_array_append_val(volleys, seen);
    }
    g_array_sort(volleys, compare_volleys);
    return volleys;
}

void outline_bodies(const Shmup *shmup, GArray *bodies) {
    g_array_set_size(bodies, 0);
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++) {
        const Enemy *enemy = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        OutlineBody body = {.place = point_subtract(enemy->place, shmup->camera),
                            .radius = enemy->actor->entity->collision_radius,
                            .is_solid = enemy_is_solid(shmup, enemy)};
        if (body.radius > 0 && enemy->life != LIFE_WRECKED && enemy_is_exposed(shmup, enemy))
            g_array_append_val(bodies, body);
    }
}
