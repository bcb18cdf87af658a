// What can hit the ship, and the warnings that come first.
#include "shmup/view/viewer.h"

#define SMALLEST_WARNING 9
#define LARGEST_WARNING 96
#define NEWBORN_GLOW_S 0.15F
#define SPARKLES_PER_SECOND 4

static void add_warning(Viewer *viewer, ViewWarning warning, Point from, Point to) {
    from = viewer_on_screen(viewer, from);
    to = viewer_on_screen(viewer, to);
    warning.x = (float)from.x;
    warning.y = (float)from.y;
    warning.x1 = (float)to.x;
    warning.y1 = (float)to.y;
    g_array_append_val(viewer->lists[VIEW_WARNINGS], warning);
}

// Moves an edge's warning just inside the field, where it can be seen.
static Point within_view(const Viewer *viewer, Point place) {
    const double inset = 2;
    Point at = viewer_on_screen(viewer, place);
    return point_add(viewer->camera, (Point){CLAMP(at.x, inset, FIELD_WIDTH - inset),
                                             CLAMP(at.y, inset, FIELD_HEIGHT - inset)});
}

static void warn_of_round(Viewer *viewer, Round round, ViewWarning warning) {
    const ShotDef *shot = round.shot;
    RoundFrame first = round_frame(viewer->shmup, &round);
    round.number = volley_round_count(plan_volley(viewer->shmup->plan, round.volley), shot) - 1;
    Point travel = point_subtract(round_frame(viewer->shmup, &round).origin, first.origin);
    Point half = point_add(point_scale(first.across, shot->width / 2),
                           point_scale(shot->jitter, round.side / 2.0));
    bool is_edge = shot->origin != ORIGIN_MUZZLE;
    if (is_edge && shot->width == 0) // a box along an edge is as long as its longer side
        half = point_scale(first.across, fmax(shot->jitter.x, shot->jitter.y) / 2);
    Point from = point_subtract(first.origin, half);
    Point to = point_add(point_add(first.origin, half), travel);
    double reach = fabs(shot->distance);
    for (size_t i = 0; i < MIN(shot->points.count, 64); i++)
        reach = fmax(reach, point_length(shot->points.items[i]));
    warning.kind = point_distance(from, to) > 2 * SMALLEST_WARNING ? WARNING_WALL : WARNING_MUZZLE;
    warning.radius = (float)CLAMP(reach + shot->radius, SMALLEST_WARNING, LARGEST_WARNING);
    if (warning.kind == WARNING_MUZZLE)
        from = to = first.origin;
    add_warning(viewer, warning, is_edge ? within_view(viewer, from) : from,
                is_edge ? within_view(viewer, to) : to);
}

static void warn_of_firing(Viewer *viewer, const Firing *firing) {
    const Shmup *shmup = viewer->shmup;
    const Volley *volley = plan_volley(shmup->plan, firing->volley);
    const Enemy *enemy = enemy_of(shmup, volley->actor);
    Round round = {.volley = firing->volley,
                   .muzzle = volley_muzzle(shmup, volley, enemy, shmup->now_s),
                   .sight = firing->is_launched ? firing->sight : (Sight){.target = shmup->seen}};
    if (enemy)
        round.muzzle = point_add(round.muzzle,
                                 point_subtract(viewer_enemy_place(viewer, enemy), enemy->place));
    for (size_t i = 0; i < volley->cannon->shots.count; i++) {
        const ShotDef *shot = volley->cannon->shots.items[i];
        double fires_s = volley->info.time_s + shot->delay * volley->pulse_s;
        double warned_s = fires_s - volley->lead_s;
        if (shot->is_laser || shmup->now_s >= fires_s || viewer->time_s < warned_s)
            continue;
        ViewWarning warning = {.color = shot->color != NOT_CHOSEN ? (StageColor)shot->color
                                                                  : volley->color,
                               .progress = (float)share_between(warned_s, fires_s, viewer->time_s)};
        round.shot = shot;
        round.side = volley->is_flipped ? -1 : 1;
        warn_of_round(viewer, round, warning);
        round.side = -round.side;
        if (shot->mirror &&
            (shot->origin != ORIGIN_MUZZLE || shot->offset.x != 0 || shot->shift.x != 0))
            warn_of_round(viewer, round, warning);
    }
}

static void add_beam(Viewer *viewer, const Beam *beam) {
    double time_s = viewer->time_s;
    const Enemy *carrier = enemy_of(viewer->shmup, beam->carrier);
    Point start =
        carrier ? point_add(viewer_enemy_place(viewer, carrier), beam->offset) : beam->start;
    Point end = beam_end(beam, start, time_s);
    if (time_s < beam->on_s) {
        ViewWarning warning = {.kind = WARNING_BEAM,
                               .color = beam->color,
                               .radius = (float)beam->shot->radius,
                               .progress = (float)share_between(beam->shown_s, beam->on_s, time_s)};
        if (time_s >= beam->shown_s)
            add_warning(viewer, warning, start, end);
        return;
    }
    start = viewer_on_screen(viewer, start);
    end = viewer_on_screen(viewer, end);
    ViewBeam shown = {
        .color = beam->color,
        .x = (float)start.x,
        .y = (float)start.y,
        .x1 = (float)end.x,
        .y1 = (float)end.y,
        .radius = (float)beam->shot->radius,
        .alpha = (float)(1 - share_between(beam->off_s, beam->off_s + BEAM_FADE_S, time_s))};
    g_array_append_val(viewer->lists[VIEW_BEAMS], shown);
}

static void warn_of_shell(Viewer *viewer, const Shell *shell) {
    const double steepest_height = 160;
    double share = share_between(shell->fired_s, shell->lands_s, viewer->time_s);
    Point in_flight = point_between(shell->from, shell->to, share);
    in_flight.y -=
        4 * share * (1 - share) * steepest_height * maths_sin(maths_radians(shell->shot->lob)) / 2;
    ViewWarning warning = {.kind = WARNING_BLAST,
                           .color = shell->color,
                           .radius = (float)shell->shot->blast,
                           .progress = (float)share};
    if (shell->lands_s > viewer->shmup->now_s)
        add_warning(viewer, warning, shell->to, in_flight);
}

static float bullet_glow(const Viewer *viewer, const BulletInfo *info) {
    float age_s = (float)(viewer->time_s - info->born_s);
    float glow = age_s < NEWBORN_GLOW_S ? 1 - age_s / NEWBORN_GLOW_S : 0;
    if (info->is_steered)
        glow = MAX(glow, (float)share_clamp(1 - bullet_beats_to_burst(info)));
    if (info->shot->sparkle) {
        float turns = age_s * SPARKLES_PER_SECOND + (float)(info->key % 256) / 256;
        glow = MAX(glow, fabsf(2 * (turns - floorf(turns)) - 1));
    }
    return MIN(glow, 1);
}

static void add_bullets(Viewer *viewer) {
    const Bullets *bullets = &viewer->shmup->bullets;
    GArray *list = viewer->lists[VIEW_BULLETS];
    size_t next[BULLET_SIZE_COUNT + 1] = {list->len};
    for (BulletSize size = 0; size < BULLET_SIZE_COUNT; size++)
        next[size + 1] = next[size] + bullets->size_counts[size];
    g_array_set_size(list, (guint)next[BULLET_SIZE_COUNT]);
    const float ahead = (float)viewer->ahead;
    const float left = (float)viewer->camera.x;
    const float top = (float)viewer->camera.y;
    for (size_t i = 0; i < bullets->count; i++) {
        const BulletInfo *info = &bullets->infos[i];
        if (info->is_gone)
            continue;
        ViewBullet *look = &g_array_index(list, ViewBullet, next[bullet_size(info)]++);
        *look = bullet_look(bullets, i);
        look->x += bullets->dx[i] * ahead - left;
        look->y += bullets->dy[i] * ahead - top;
        look->glow = bullet_glow(viewer, info);
    }
}

static void add_fading_bullet(Viewer *viewer, const FadingBullet *fading) {
    double share = share_between(fading->start_s, fading->start_s + BULLET_FADE_S, viewer->time_s);
    // It drifts on, slowing to a halt.
    double steps = share * (1 - share / 2) * BULLET_FADE_S * STEPS_PER_SECOND;
    ViewBullet look = fading->look;
    Point place = viewer_on_screen(
        viewer, point_add((Point){look.x, look.y}, point_scale(fading->step, steps)));
    look.x = (float)place.x;
    look.y = (float)place.y;
    look.alpha = (float)(1 - share) * 0.7F;
    g_array_append_val(viewer->lists[VIEW_BULLETS], look);
}

void viewer_add_dangers(Viewer *viewer) {
    const Shmup *shmup = viewer->shmup;
    for (guint i = 0; i < LIST_LENGTH(shmup, FIRINGS); i++)
        warn_of_firing(viewer, LIST_ITEM(shmup, FIRINGS, Firing, i));
    for (guint i = 0; i < LIST_LENGTH(shmup, BEAMS); i++)
        add_beam(viewer, LIST_ITEM(shmup, BEAMS, Beam, i));
    for (guint i = 0; i < LIST_LENGTH(shmup, SHELLS); i++)
        warn_of_shell(viewer, LIST_ITEM(shmup, SHELLS, Shell, i));
    for (guint i = 0; i < LIST_LENGTH(shmup, FADING); i++)
        add_fading_bullet(viewer, LIST_ITEM(shmup, FADING, FadingBullet, i));
    add_bullets(viewer);
}
