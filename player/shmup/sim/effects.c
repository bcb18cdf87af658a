// Effects and sounds. They never feed back into a run.
#include "shmup/sim/world.h"

#define MOST_EFFECTS 256
#define MOST_FADING_BULLETS 4096
// The same sound twice within this long is one sound.
#define SOUND_GAP_S 0.05
// Keeps large flashes under three a second.
#define FLASH_GAP_S 0.4

static bool is_effect_over(Shmup *shmup, void *item) {
    const Effect *effect = item;
    return shmup->now_s >= effect->start_s + effect_seconds(effect->kind);
}

static bool has_faded(Shmup *shmup, void *item) {
    return shmup->now_s >= ((const FadingBullet *)item)->start_s + BULLET_FADE_S;
}

void show_step(Shmup *shmup) {
    list_drop(shmup, LIST_EFFECTS, is_effect_over);
    list_drop(shmup, LIST_FADING, has_faded);
}

static void add_effect(Shmup *shmup, Effect effect) {
    if (shmup->is_manned && effect.kind != EFFECT_NONE &&
        LIST_LENGTH(shmup, EFFECTS) < MOST_EFFECTS)
        g_array_append_val(shmup->lists[LIST_EFFECTS], effect);
}

void show_effect(Shmup *shmup, EffectKind kind, Point place, double size, StageColor color) {
    add_effect(shmup, (Effect){kind, color, place, size, .start_s = shmup->now_s});
}

// Each blast is small, so that together they are no run of large flashes.
void show_demolition(Shmup *shmup, Point place, double radius, StageColor color) {
    const int blasts = 12;
    const double golden_angle = 137.5;
    const double gap_s = stage_clock_pulse_s(&shmup->plan->clock, shmup->now_s) / 4;
    for (int i = 1; i <= blasts; i++) {
        Point offset =
            point_scale(point_from_angle(i * golden_angle), radius * (0.5 + 0.3 * (i % 4)));
        add_effect(shmup, (Effect){EFFECT_EXPLOSION, color, point_add(place, offset),
                                   .size = 18 + 4 * (i % 3), .start_s = shmup->now_s + i * gap_s});
    }
    add_effect(shmup, (Effect){EFFECT_BOMB, color, place, .size = FIELD_HEIGHT,
                               .start_s = shmup->now_s + blasts * gap_s});
}

void show_sound(Shmup *shmup, StageSound sound) {
    Show *show = &shmup->show;
    if (!shmup->is_manned || sound == SOUND_NONE ||
        shmup->now_s < show->sounded_s[sound] + SOUND_GAP_S)
        return;
    show->sounded_s[sound] = shmup->now_s;
    show->sounds[show->sound_count++ % SOUND_RING_SIZE] =
        (ViewSound){.sound = sound, .time_us = step_time_us(shmup->step)};
}

void show_one_sound_of(Shmup *shmup, ChoiceList sounds, uint64_t key) {
    if (sounds.count > 0)
        show_sound(shmup, (StageSound)sounds.items[key % sounds.count]);
}

void show_flash(Shmup *shmup) {
    shmup->show.shake_s = shmup->now_s;
    if (shmup->now_s >= shmup->show.flash_s + FLASH_GAP_S)
        shmup->show.flash_s = shmup->now_s;
}

void show_fading_bullet(Shmup *shmup, size_t index) {
    if (!shmup->is_manned || LIST_LENGTH(shmup, FADING) >= MOST_FADING_BULLETS)
        return;
    FadingBullet fading = {
        .look = bullet_look(&shmup->bullets, index, shot_look(shmup->bullets.infos[index].shot)),
        .step = bullet_step(&shmup->bullets, index),
        .start_s = shmup->now_s};
    g_array_append_val(shmup->lists[LIST_FADING], fading);
}
