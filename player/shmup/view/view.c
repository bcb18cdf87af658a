#include "shmup/view/viewer.h"

#define PULSE_S 0.22
#define PULSE_BRIGHTNESS 0.15
// A pulse adds less light than counts as a flash, a tenth of white's, even on a white map.
#define PULSE_MOST_LIGHT 0.08
#define FLASH_S 0.3
#define SHAKE_S 0.35
#define FOCUS_FADE_S 0.12
// A lane's radar shows this much above the field.
#define RADAR_AHEAD 128

static const size_t ITEM_SIZES[VIEW_LIST_COUNT] = {
    [VIEW_SHOTS] = sizeof(ViewSprite),        [VIEW_ENEMIES] = sizeof(ViewSprite),
    [VIEW_SHIP_SPRITES] = sizeof(ViewSprite), [VIEW_EFFECTS] = sizeof(ViewEffect),
    [VIEW_WARNINGS] = sizeof(ViewWarning),    [VIEW_BEAMS] = sizeof(ViewBeam),
    [VIEW_BULLETS] = sizeof(ViewBullet),      [VIEW_BLIPS] = sizeof(ViewBlip),
    [VIEW_SOUNDS] = sizeof(ViewSound)};

ShmupView *shmup_view_new(void) {
    Viewer *viewer = g_new0(Viewer, 1);
    for (ViewList list = 0; list < VIEW_LIST_COUNT; list++)
        viewer->lists[list] = g_array_new(FALSE, FALSE, (guint)ITEM_SIZES[list]);
    return &viewer->view;
}

void shmup_view_free(ShmupView *view) {
    Viewer *viewer = (Viewer *)view;
    for (ViewList list = 0; viewer && list < VIEW_LIST_COUNT; list++)
        g_array_unref(viewer->lists[list]);
    g_free(viewer);
}

// 1 at `start_s`, fading to 0.
static float fading(const Viewer *viewer, double start_s, double duration_s) {
    double left = 1 - share_between(start_s, start_s + duration_s, viewer->time_s);
    return (float)(left * left);
}

static ViewStatus status(const Viewer *viewer) {
    const Shmup *shmup = viewer->shmup;
    const StageClock *clock = &shmup->plan->clock;
    const Score *score = &shmup->score;
    double chain_spent = share_between(score->chain_from_s, score->chain_until_s, viewer->time_s);
    return (ViewStatus){
        .totals = score->totals,
        .health = (float)(shmup->ship.health / shmup->plan->definition->ship->max_health),
        .bombs_left = shmup->ship.bombs_left,
        .chain = score->chain,
        .chain_left = score->chain > 0 ? (float)(1 - chain_spent) : 0,
        .multiplier = score_multiplier(score),
        .groove = score->groove,
        .progress = (float)share_between(0, step_time_s(shmup->plan->last_step), shmup->now_s),
        .beat = stage_clock_beat(clock, viewer->time_s),
        .bpm = tempo_map_bpm_at_time(clock->tempo, viewer->time_s),
        .pulse = fading(viewer, stage_clock_tick_before(clock, viewer->time_s), PULSE_S),
        .flash = fading(viewer, shmup->show.flash_s, FLASH_S),
        .shake = fading(viewer, shmup->show.shake_s, SHAKE_S),
    };
}

static ViewLane lane(const Viewer *viewer) {
    const StagePlan *plan = viewer->shmup->plan;
    double time_s = viewer->shmup->now_s + viewer->ahead * STEP_S;
    double steady = plan->definition->brightness;
    double peak = fmin(steady * (1 + PULSE_BRIGHTNESS), sqrt(steady * steady + PULSE_MOST_LIGHT));
    double brightness = maths_lerp(steady, peak, viewer->view.status.pulse);
    return (ViewLane){.map = plan->map,
                      .camera = plan->is_roaming ? viewer->camera : lane_camera(plan, time_s),
                      .wraps = plan->definition->loop,
                      .brightness = (float)fmin(brightness, 1),
                      .steady_brightness = (float)steady};
}

static ViewShip ship(const Viewer *viewer) {
    const Shmup *shmup = viewer->shmup;
    const Ship *state = &shmup->ship;
    Point place = viewer_on_screen(viewer, viewer->ship_place);
    double settled = share_between(state->focus_changed_s, state->focus_changed_s + FOCUS_FADE_S,
                                   viewer->time_s);
    const double facing_up = 180;
    return (ViewShip){.x = (float)place.x,
                      .y = (float)place.y,
                      .angle = (float)angle_wrap(state->facing - facing_up),
                      .bank = shmup->plan->is_roaming ? 0 : (float)ship_direction(shmup).x,
                      .radius = (float)shmup->plan->info.ship_radius,
                      .focus = (float)(ship_holds(shmup, KEY_FOCUS) ? settled : 1 - settled),
                      .safety_s = (float)fmax(state->safe_until_s - viewer->time_s, 0),
                      .is_alive = !state->has_run_out || shmup->options.no_fail};
}

static ViewBoss boss_bar(const Viewer *viewer, const Enemy *boss) {
    const Actor *actor = boss->actor;
    const EntityDef *entity = actor->entity;
    const PlannedPhase *phase = actor->phase_count > 0 ? &actor->phases[boss->phase] : NULL;
    const char *name = *actor->wave->is.name ? actor->wave->is.name : entity->is.name;
    // The bar fills as the boss flies in.
    double filled = share_between(actor->spawn_s, actor->from_s, viewer->time_s);
    ViewBoss bar = {.is_present = true,
                    .name = entity->entity_name ? entity->entity_name : name,
                    .phase_name = phase ? phase->definition->is.name : "",
                    .phase = boss->phase,
                    .phase_count = MAX(actor->phase_count, 1),
                    .health = (float)(filled * boss->health / enemy_full_health(boss)),
                    .time_left = (float)(1 - enemy_time_spent(boss, viewer->time_s)),
                    .color = enemy_color(boss),
                    .x = (float)viewer_on_screen(viewer, boss->place).x};
    bar.has_portrait = renderable_art(entity->interface_renderable, &bar.portrait);
    return bar;
}

static ViewBoss boss(const Viewer *viewer) {
    for (guint i = 0; i < LIST_LENGTH(viewer->shmup, ENEMIES); i++) {
        const Enemy *enemy = LIST_ITEM(viewer->shmup, ENEMIES, Enemy, i);
        if (enemy_is_boss(enemy) && enemy->life != LIFE_WRECKED)
            return boss_bar(viewer, enemy);
    }
    return (ViewBoss){.name = "", .phase_name = ""};
}

static MapIcon icon_of(const Enemy *enemy) {
    const Actor *actor = enemy->actor;
    static const MapIcon BY_CLASS[] = {
        [CLASS_ROBOT] = ICON_ROBOT, [CLASS_TANK] = ICON_TANK, [CLASS_BUILDING] = ICON_BUILDING};
    if (actor->entity->map_icon != NOT_CHOSEN)
        return (MapIcon)actor->entity->map_icon;
    if (actor->parent && actor->mount != MOUNT_LAUNCHED)
        return ICON_NONE;
    return enemy_is_boss(enemy) ? ICON_BOSS : BY_CLASS[actor->entity->unit_class];
}

static ViewRadar radar(Viewer *viewer) {
    const StagePlan *plan = viewer->shmup->plan;
    if (!has_bit(plan->definition->ship->abilities, ABILITY_RADAR))
        return (ViewRadar){.aspect = 1};
    Point size =
        plan->is_roaming ? plan->map_size : (Point){FIELD_WIDTH, FIELD_HEIGHT + RADAR_AHEAD};
    double top = plan->is_roaming ? 0 : -RADAR_AHEAD;
    for (guint i = 0; i < LIST_LENGTH(viewer->shmup, ENEMIES); i++) {
        const Enemy *enemy = LIST_ITEM(viewer->shmup, ENEMIES, Enemy, i);
        ViewBlip blip = {.icon = icon_of(enemy),
                         .x = (float)(enemy->place.x / size.x),
                         .y = (float)((enemy->place.y - top) / size.y)};
        bool is_on_radar = blip.x >= 0 && blip.x <= 1 && blip.y >= 0 && blip.y <= 1;
        if (blip.icon != ICON_NONE && enemy->life != LIFE_WRECKED && is_on_radar)
            g_array_append_val(viewer->lists[VIEW_BLIPS], blip);
    }
    return (ViewRadar){.is_shown = true,
                       .aspect = (float)(size.x / size.y),
                       .ship_x = (float)(viewer->ship_place.x / size.x),
                       .ship_y = (float)((viewer->ship_place.y - top) / size.y),
                       .x = (float)(viewer->camera.x / size.x),
                       .y = (float)((viewer->camera.y - top) / size.y),
                       .width = (float)(FIELD_WIDTH / size.x),
                       .height = (float)(FIELD_HEIGHT / size.y)};
}

static void add_effects(Viewer *viewer) {
    for (guint i = 0; i < LIST_LENGTH(viewer->shmup, EFFECTS); i++) {
        const Effect *effect = LIST_ITEM(viewer->shmup, EFFECTS, Effect, i);
        Point place = viewer_on_screen(viewer, effect->place);
        double end_s = effect->start_s + effect_seconds(effect->kind);
        ViewEffect shown = {.kind = effect->kind,
                            .color = effect->color,
                            .x = (float)place.x,
                            .y = (float)place.y,
                            .size = (float)effect->size,
                            .progress =
                                (float)share_between(effect->start_s, end_s, viewer->time_s)};
        if (viewer->time_s >= effect->start_s && shown.progress < 1)
            g_array_append_val(viewer->lists[VIEW_EFFECTS], shown);
    }
}

// Sounds from long ago, as after a jump to another run, are left out.
static void add_sounds(Viewer *viewer, int64_t time_us) {
    const int64_t stale_us = 250000;
    const Show *show = &viewer->shmup->show;
    uint64_t oldest = show->sound_count - MIN(show->sound_count, SOUND_RING_SIZE);
    for (uint64_t i = MAX(viewer->sounds_heard, oldest); i < show->sound_count; i++)
        if (show->sounds[i % SOUND_RING_SIZE].time_us >= time_us - stale_us)
            g_array_append_val(viewer->lists[VIEW_SOUNDS], show->sounds[i % SOUND_RING_SIZE]);
    viewer->sounds_heard = show->sound_count;
}

static void begin_update(Viewer *viewer, const Shmup *shmup, int64_t time_us) {
    if (shmup != viewer->shmup || shmup->step < viewer->viewed_step)
        viewer->sounds_heard = 0;
    viewer->shmup = shmup;
    viewer->viewed_step = shmup->step;
    viewer->time_s = fmax(us_to_seconds(time_us), shmup->now_s);
    bool is_over = shmup_is_over(shmup);
    viewer->ahead =
        is_over ? 0 : share_between(shmup->now_s, shmup->now_s + STEP_S, viewer->time_s);
    viewer->pace = stage_clock_pace(&shmup->plan->clock, viewer->time_s);
    viewer->ship_place = is_over
                             ? shmup->ship.place
                             : ship_place_at(shmup, MIN(time_us, step_time_us(shmup->step + 1)));
    viewer->camera = shmup->plan->is_roaming ? camera_within_map(shmup->plan, viewer->ship_place)
                                             : (Point){0, 0};
    for (ViewList list = 0; list < VIEW_LIST_COUNT; list++)
        g_array_set_size(viewer->lists[list], 0);
}

#define PUBLISH(items, count, list) \
    ((items) = (const void *)viewer->lists[list]->data, (count) = viewer->lists[list]->len)

void shmup_view_update(ShmupView *view, const Shmup *shmup, int64_t time_us) {
    Viewer *viewer = (Viewer *)view;
    begin_update(viewer, shmup, time_us);
    view->status = status(viewer);
    view->lane = lane(viewer);
    view->ship = ship(viewer);
    view->boss = boss(viewer);
    view->radar = radar(viewer);
    viewer_add_sprites(viewer);
    viewer_add_dangers(viewer);
    add_effects(viewer);
    add_sounds(viewer, time_us);
    PUBLISH(view->shots, view->shot_count, VIEW_SHOTS);
    PUBLISH(view->enemies, view->enemy_count, VIEW_ENEMIES);
    PUBLISH(view->ship_sprites, view->ship_sprite_count, VIEW_SHIP_SPRITES);
    PUBLISH(view->effects, view->effect_count, VIEW_EFFECTS);
    PUBLISH(view->warnings, view->warning_count, VIEW_WARNINGS);
    PUBLISH(view->beams, view->beam_count, VIEW_BEAMS);
    PUBLISH(view->bullets, view->bullet_count, VIEW_BULLETS);
    PUBLISH(view->radar.blips, view->radar.blip_count, VIEW_BLIPS);
    PUBLISH(view->sounds, view->sound_count, VIEW_SOUNDS);
}
