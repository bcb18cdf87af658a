#include "shmup/review.h"

#include "shmup/language/ground.h"
#include "shmup/plan/layout.h"

// Nothing crosses a corner of the field in less.
#define LOOK_GAP_S 0.05
// Past this many looks, the waves that are left get the benefit of the doubt.
#define MOST_LOOKS 2000000

typedef struct {
    const StagePlan *plan;
    Diagnostics *diagnostics;
    double end_beat;
    int looks;
} Review;

static bool warn_if_late(const Review *review, const Definition *late, const char *key, double beat,
                         const char *what) {
    if (beat <= review->end_beat)
        return false;
    diagnostics_warn(review->diagnostics, location_place(block_location(late->block, key)),
                     "%s after the %s end, which is on beat %.0f", what,
                     is_given(review->plan->definition->end) ? "stage's" : "song's",
                     floor(review->end_beat));
    return true;
}

static void review_volleys(const Review *review, DefinitionList cannons) {
    for (size_t i = 0; i < cannons.count; i++) {
        const CannonDef *cannon = cannons.items[i];
        const char *key = block_entry(cannon->is.block, "beat") ? "beat" : "onBeats";
        for (size_t n = 0; n < cannon->on_beats.count; n++)
            if (warn_if_late(review, &cannon->is, key, cannon->on_beats.items[n],
                             "a beat of this volley is"))
                break;
    }
}

static void review_times(const Review *review, const WaveDef *wave) {
    if (warn_if_late(review, &wave->is, "from", wave->from,
                     wave->is_boss ? "this boss comes" : "this wave comes"))
        return;
    for (size_t i = 0; i < wave->phases.count; i++) {
        const PhaseDef *phase = wave->phases.items[i];
        warn_if_late(review, &phase->is, "from", phase->from, "this phase begins");
    }
}

static bool is_in_world(const StagePlan *plan, Point place) {
    if (!plan->is_roaming)
        return is_in_field(place, (Point){0, 0}, 0);
    return place.x >= 0 && place.y >= 0 && place.x <= plan->map_size.x &&
           place.y <= plan->map_size.y;
}

// One that the end cuts short might have come in later, and one that pursues may leave its path.
static bool stays_outside(Review *review, const Actor *actor) {
    if (actor->to_s > step_time_s(review->plan->last_step) && actor->wave->path)
        return false;
    if (actor->entity->movement_buffer > 0)
        return false;
    double last_s = fmin(actor->to_s, step_time_s(review->plan->last_step));
    for (int look = 0; ++review->looks < MOST_LOOKS; look++) {
        double time_s = fmin(actor->from_s + look * LOOK_GAP_S, last_s);
        if (is_in_world(review->plan, actor_place(review->plan, actor, time_s)))
            return false;
        if (time_s >= last_s)
            return true;
    }
    return false;
}

static void review_places(Review *review) {
    const StagePlan *plan = review->plan;
    g_autoptr(GHashTable) outside = g_hash_table_new(NULL, NULL); // WaveDef -> how many copies
    for (guint i = 0; i < plan->actors->len; i++) {
        const Actor *actor = plan->actors->pdata[i];
        if (!actor->wave || actor->parent || actor->from_s > step_time_s(plan->last_step) ||
            !stays_outside(review, actor))
            continue;
        int count = GPOINTER_TO_INT(g_hash_table_lookup(outside, actor->wave));
        g_hash_table_insert(outside, (void *)actor->wave, GINT_TO_POINTER(count + 1));
    }
    const Point size = plan->is_roaming ? plan->map_size : (Point){FIELD_WIDTH, FIELD_HEIGHT};
    for (size_t i = 0; i < plan->definition->waves.count; i++) {
        const WaveDef *wave = plan->definition->waves.items[i];
        int count = GPOINTER_TO_INT(g_hash_table_lookup(outside, wave));
        if (count == 0)
            continue;
        int copies = wave->count * (wave->mirror ? 2 : 1);
        g_autofree char *who = count == copies
                                   ? g_strdup(wave->is_boss ? "this boss stays" : "this wave stays")
                                   : g_strdup_printf("%d of this wave's %d enemies %s", count,
                                                     copies, count == 1 ? "stays" : "stay");
        diagnostics_warn(review->diagnostics, location_place(block_location(wave->is.block, "at")),
                         "%s outside the %s, which is from (0, 0) to (%.0f, %.0f)", who,
                         plan->is_roaming ? "map" : "field", size.x, size.y);
    }
}

static void review_ship(const Review *review) {
    if (review->plan->keeps_first_rules)
        diagnostics_warn(
            review->diagnostics, location_place(review->plan->definition->ship->is.block->where),
            "this ship has no cannon with 'when = strike', so the stage has no notes "
            "to strike, pickups or gold; add one, or write 'Entity ship extends ship'");
}

void stage_review(const StagePlan *plan, Diagnostics *diagnostics) {
    const StageDef *stage = plan->definition;
    const Chart *chart = plan->info.chart;
    Review review = {.plan = plan,
                     .diagnostics = diagnostics,
                     .end_beat = is_given(stage->end)
                                     ? stage->end
                                     : tempo_map_at_time(&chart->tempo, chart->end_s).beat};
    // Rounding must not make the last note itself late.
    review.end_beat += 1e-6;
    for (size_t i = 0; i < stage->waves.count; i++)
        review_times(&review, stage->waves.items[i]);
    for (size_t i = 0; i < stage->captions.count; i++) {
        const CaptionDef *caption = stage->captions.items[i];
        warn_if_late(&review, &caption->is, "from", caption->from, "this caption comes");
    }
    review_volleys(&review, stage->cannons);
    review_places(&review);
    review_ship(&review);
}

void stage_review_map(const TileMap *map, const char *path, Diagnostics *diagnostics) {
    BlockReader reader;
    SymbolTable symbols;
    block_reader_init(&reader, diagnostics);
    symbol_table_init(&symbols, &reader, NULL);
    ground_review_objects(&symbols, map, (Point){map->pixel_width, map->pixel_height}, path);
    symbol_table_clear(&symbols);
    block_reader_clear(&reader);
}
