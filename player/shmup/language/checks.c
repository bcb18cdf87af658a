// What the table of keys cannot say: rules that join several keys or blocks.
#include "base/hash.h"
#include "base/limits.h"
#include "shmup/captions.h"
#include "shmup/language/binder.h"
#include "shmup/language/symbol_table.h"

#include <string.h>

#define REPORT(severity, definition, key, ...)               \
    block_reader_report(binder->reader, SEVERITY_##severity, \
                        block_location((definition)->is.block, (key)), __VA_ARGS__)

static void limit_list(Binder *binder, const Definition *owner, size_t count, const char *what) {
    if (count > LIMIT_BLOCK_LIST)
        block_reader_report(binder->reader, SEVERITY_ERROR, owner->block->where,
                            "this block has more than the limit of %d %s", LIMIT_BLOCK_LIST, what);
}

// Only the ship's cannons need no cue: the fire key is theirs.
static void check_cues(Binder *binder, DefinitionList cannons, double from, double to) {
    for (size_t i = 0; i < cannons.count; i++) {
        const CannonDef *cannon = cannons.items[i];
        if (!cannon_has_cue(cannon))
            REPORT(WARNING, cannon, "",
                   "this cannon never fires: give it 'every', 'onNotes', "
                   "'onSound', 'onBeats' or 'shootDelay'");
        for (size_t n = 0; n < cannon->on_beats.count; n++)
            if (cannon->on_beats.items[n] < from || cannon->on_beats.items[n] > to)
                REPORT(WARNING, cannon, "", "a beat of this volley is outside its enemy's time");
    }
}

static void check_scenery(Binder *binder, const StageDef *stage) {
    if (stage->sceneries.count + stage->landmarks.count > LIMIT_STAGE_SCENERY)
        REPORT(ERROR, stage, "", "this Stage has more than the limit of %d scenes and landmarks",
               LIMIT_STAGE_SCENERY);
    for (size_t i = 1; i < stage->sceneries.count; i++) {
        const SceneryDef *scene = stage->sceneries.items[i];
        if (scene->from < ((const SceneryDef *)stage->sceneries.items[i - 1])->from)
            REPORT(ERROR, scene, "from", "Scenery blocks go in the order of their beats");
    }
}

static void check_stage(Binder *binder, const StageDef *stage) {
    const char *hash = stage->chart_sha256;
    if (!stage->chart && !hash)
        REPORT(ERROR, stage, "", "this Stage needs 'chart' or 'chartSha256'");
    const size_t digits = SHA256_HEX_SIZE - 1;
    if (hash && (strlen(hash) != digits || strspn(hash, "0123456789abcdefABCDEF") != digits))
        REPORT(ERROR, stage, "chartSha256", "a SHA-256 is 64 hexadecimal digits, in quotes");
    if (!stage->ship)
        REPORT(ERROR, stage, "", "without the library, a Stage needs its own Entity ship");
    if (stage->map_size.x < 1 || stage->map_size.y < 1)
        REPORT(ERROR, stage, "mapSize", "a map is at least one pixel each way");
    if (stage->goals.count > SHMUP_MOST_GOALS)
        REPORT(ERROR, stage, "", "a Stage may have at most %d goals", SHMUP_MOST_GOALS);
    limit_list(binder, &stage->is, stage->strike_sound.count, "sound names");
    limit_list(binder, &stage->is, stage->route.count, "points in its route");
    check_cues(binder, stage->cannons, 0, INFINITY);
    check_scenery(binder, stage);
    limit_list(binder, &stage->is, stage->captions.count, "captions");
}

static void check_phases(Binder *binder, const WaveDef *boss) {
    limit_list(binder, &boss->is, boss->phases.count, "phases");
    for (size_t i = 0; i < boss->phases.count; i++) {
        const PhaseDef *phase = boss->phases.items[i];
        const PhaseDef *next = i + 1 < boss->phases.count ? boss->phases.items[i + 1] : NULL;
        double end = next ? next->from : boss->to;
        if (phase->from < boss->from || phase->from >= end)
            REPORT(ERROR, phase, "from",
                   "phases begin in order, between their boss's 'from' and 'to'");
        check_cues(binder, phase->cannons, phase->from, end);
    }
}

static void check_wave(Binder *binder, const WaveDef *wave) {
    if (wave->to < wave->from)
        REPORT(ERROR, wave, "to", "'to' is before 'from'");
    check_cues(binder, wave->cannons, wave->from, wave->to + wave->stagger * (wave->count - 1));
    check_cues(binder, wave->entity->cannons, 0, INFINITY);
    check_phases(binder, wave);
}

static void check_section(Binder *binder, const SectionDef *section) {
    if (section->to < section->from)
        REPORT(ERROR, section, "to", "'to' is before 'from'");
}

static void check_words(Binder *binder, const Definition *owner, const char *key,
                        const char *text) {
    if (!text)
        return;
    if (g_utf8_strlen(text, -1) > LIMIT_CAPTION_LETTERS) {
        block_reader_report(binder->reader, SEVERITY_ERROR, block_location(owner->block, key),
                            "this text has more than the limit of %d letters",
                            LIMIT_CAPTION_LETTERS);
        return;
    }
    g_autofree char *unknown = caption_unknown_key(text);
    if (unknown)
        block_reader_report(
            binder->reader, SEVERITY_WARNING, block_location(owner->block, key),
            "%s is no key: write {move}, {fire}, {strike}, {focus}, {bomb} or {pause}", unknown);
}

static void check_caption(Binder *binder, const CaptionDef *caption) {
    if (caption->to < caption->from)
        REPORT(ERROR, caption, "to", "'to' is before 'from'");
    if (!caption->title && !caption->text)
        REPORT(WARNING, caption, "", "this caption says nothing: give it 'title' or 'text'");
    check_words(binder, &caption->is, "title", caption->title);
    check_words(binder, &caption->is, "text", caption->text);
    limit_list(binder, &caption->is, caption->translations.count, "translations");
}

static void check_translation(Binder *binder, const TranslationDef *translation) {
    if (!*translation->is.name)
        REPORT(ERROR, translation, "", "name its language, as in 'Translation ja'");
    check_words(binder, &translation->is, "title", translation->title);
    check_words(binder, &translation->is, "text", translation->text);
}

static void check_entity(Binder *binder, const EntityDef *entity) {
    if (entity->turret_places.count < (size_t)entity->turret_count)
        REPORT(WARNING, entity, "numTurrets",
               "'turretPos' has fewer places; the rest sit at the centre");
    if (entity->passenger_places.count < (size_t)entity->passenger_count)
        REPORT(WARNING, entity, "numPassengers",
               "'passengerPos' has fewer places; the rest sit at the centre");
    limit_list(binder, &entity->is, entity->cannons.count, "cannons");
}

static void check_cannon(Binder *binder, CannonDef *cannon) {
    size_t radii = cannon->damage.radii.count;
    if (radii > 0 && radii != cannon->damage.rolls.count)
        REPORT(ERROR, cannon, "damageRadius", "'damage' has %zu entries but 'damageRadius' has %zu",
               cannon->damage.rolls.count, radii);
    for (size_t i = 1; i < radii; i++)
        if (cannon->damage.radii.items[i] < cannon->damage.radii.items[i - 1])
            REPORT(ERROR, cannon, "damageRadius", "the radii go from the smallest to the largest");
    if (cannon->rest > 0 && cannon->burst == 0)
        REPORT(ERROR, cannon, "rest", "'rest' needs 'burst'");
    if (cannon->to < cannon->from)
        REPORT(ERROR, cannon, "to", "'to' is before 'from'");
    limit_list(binder, &cannon->is, cannon->skips.count, "beats to skip");
    limit_list(binder, &cannon->is, radii, "damage radii");
    limit_list(binder, &cannon->is, cannon->on_sound.count, "sound names");
    cannon_arm(binder, cannon);
}

static void check_path(Binder *binder, const PathDef *path) {
    limit_list(binder, &path->is, path->keys.count + path->wobbles.count, "parts");
    for (size_t i = 1; i < path->keys.count; i++) {
        const KeyframeDef *key = path->keys.items[i];
        if (key->beat < ((const KeyframeDef *)path->keys.items[i - 1])->beat)
            REPORT(ERROR, key, "beat", "the keys of a path go in the order of their beats");
    }
}

static void check_wobble(Binder *binder, const WobbleDef *wobble) {
    const double shortest = 0.25;
    if (wobble->periods.x < shortest || wobble->periods.y < shortest)
        REPORT(ERROR, wobble, "period", "a period is at least a quarter of a beat");
}

static void finish_animation(Binder *binder, AnimationDef *animation) {
    int state = text_index(animation->is.name, STATE_NAMES, STATE_COUNT);
    if (state >= 0) {
        animation->state = (AnimationState)state;
        return;
    }
    Nearest nearest = {.wanted = animation->is.name};
    for (size_t i = 0; i < STATE_COUNT; i++)
        nearest_offer(&nearest, STATE_NAMES[i]);
    report_unknown(binder->reader, SEVERITY_ERROR, animation->is.block->where, "animation state",
                   &nearest);
}

static size_t count_nodes(const NodeDef *node) {
    size_t count = 1 + node->animations.count;
    for (size_t i = 0; i < node->nodes.count; i++)
        count += count_nodes(node->nodes.items[i]);
    return count;
}

void binder_finish(Binder *binder, KindId kind, Definition *definition) {
    void *self = definition;
    switch (kind) {
    case KIND_STAGE:
        check_stage(binder, self);
        break;
    case KIND_SECTION:
        check_section(binder, self);
        break;
    case KIND_CAPTION:
        check_caption(binder, self);
        break;
    case KIND_TRANSLATION:
        check_translation(binder, self);
        break;
    case KIND_WAVE:
    case KIND_BOSS:
        check_wave(binder, self);
        break;
    case KIND_ENTITY:
        check_entity(binder, self);
        break;
    case KIND_CANNON:
    case KIND_VOLLEY:
        check_cannon(binder, self);
        break;
    case KIND_BULLETML:
        bulletml_source_compile(binder->symbols, self);
        break;
    case KIND_PATH:
        check_path(binder, self);
        break;
    case KIND_SWAY:
    case KIND_CIRCLE:
        check_wobble(binder, self);
        break;
    case KIND_RENDERABLE:
        limit_list(binder, definition, count_nodes(self), "nodes and animations");
        break;
    case KIND_ANIMATION:
        finish_animation(binder, self);
        break;
    default:
        break;
    }
}
