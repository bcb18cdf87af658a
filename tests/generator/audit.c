#include "generator/audit.h"

#include "chart/sorted_search.h"
#include "rules/input_script.h"
#include "shmup/shmup.h"
#include "shmup/trace.h"

static const double ON_TIME_S = 1e-4, SHORTEST_BEAT_S = 0.25, WINDOW_S = 4;

static const TracedVolley *volley_at(const GArray *trace, guint index) {
    return &g_array_index(trace, TracedVolley, index);
}

bool audit_has_margin(const char *text, const StagePlanInfo *info, const GArray *keys,
                      double margin) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autofree char *grown =
        g_strdup_printf("%s\nEntity ship { moveSpeed = %d  collisionRadius = %g }\n", text,
                        info->ship_speed, info->ship_radius + margin);
    g_autoptr(Stage) stage = stage_parse("grown", grown, NULL, diagnostics);
    g_autoptr(StagePlan) plan =
        stage_plan_new(stage, info->chart, info->difficulty, info->seed, diagnostics);
    g_assert_cmpfloat(stage_plan_info(plan)->ship_radius, ==, info->ship_radius + margin);
    g_autofree char *script = input_script_format((const KeyEvent *)(void *)keys->data, keys->len);
    g_autoptr(GArray) events = input_script_parse("keys", script, diagnostics);
    for (guint i = 0; i < events->len; i++)
        if (g_array_index(events, KeyEvent, i).key == KEY_FIRE ||
            g_array_index(events, KeyEvent, i).key == KEY_BOMB)
            return false;
    g_autoptr(Shmup) run = shmup_new(plan, NULL);
    shmup_play(run, (const KeyEvent *)(void *)events->data, events->len);
    return shmup_result(run).hits == 0 && shmup_result(run).cleared;
}

double audit_shortest_hold_s(const GArray *keys) {
    double shortest_s = INFINITY;
    for (guint i = 1; i < keys->len; i++) {
        int64_t held_us =
            g_array_index(keys, KeyEvent, i).time_us - g_array_index(keys, KeyEvent, i - 1).time_us;
        if (held_us > 0)
            shortest_s = fmin(shortest_s, us_to_seconds(held_us));
    }
    return shortest_s;
}

static int idle_hits(const StagePlan *plan, const Key *held, size_t count) {
    enum { ENOUGH = 8 };
    g_autoptr(Shmup) run = shmup_new(plan, &(ShmupOptions){.no_fail = true});
    for (size_t i = 0; i < count; i++)
        shmup_key(run, (KeyEvent){shmup_start_us(run), held[i], true});
    while (!shmup_is_over(run) && shmup_result(run).hits < ENOUGH)
        shmup_advance(run, shmup_time_us(run) + G_USEC_PER_SEC);
    return shmup_result(run).hits;
}

static int fewest_idle_hits(const StagePlan *plan) {
    static const Key CORNERS[][2] = {
        {KEY_LEFT, KEY_UP}, {KEY_RIGHT, KEY_UP}, {KEY_LEFT, KEY_DOWN}, {KEY_RIGHT, KEY_DOWN}};
    int fewest = idle_hits(plan, NULL, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(CORNERS); i++) {
        int hits = idle_hits(plan, CORNERS[i], 2);
        fewest = MIN(fewest, hits);
    }
    return fewest;
}

// To the nearest of `count` times that are `stride` bytes apart.
static double distance_s(const double *times, size_t stride, size_t count, double time_s) {
    if (count == 0)
        return INFINITY;
    size_t before = sorted_last_not_after(times, stride, count, time_s);
    const void *early = (const char *)times + before * stride;
    const void *late = (const char *)times + MIN(before + 1, count - 1) * stride;
    return fmin(fabs(*(const double *)early - time_s), fabs(*(const double *)late - time_s));
}

static double distance_to_background_s(const Chart *chart, double time_s) {
    return chart->background_count == 0
               ? INFINITY
               : distance_s(&chart->background->at.time_s, sizeof *chart->background,
                            chart->background_count, time_s);
}

static double distance_to_sound_s(const Chart *chart, double time_s) {
    double to_note_s =
        chart->note_count == 0
            ? INFINITY
            : distance_s(&chart->notes->at.time_s, sizeof *chart->notes, chart->note_count, time_s);
    return fmin(to_note_s, distance_to_background_s(chart, time_s));
}

static double covered_share(const Chart *chart, const GArray *trace) {
    g_autofree double *times = g_new(double, trace->len + 1);
    for (guint i = 0; i < trace->len; i++)
        times[i] = volley_at(trace, i)->volley->time_s;
    int beats = 0, covered = 0;
    double beat = -1, first_s = -INFINITY;
    bool is_covered = false;
    for (size_t i = 0; i < chart->note_count; i++) {
        Moment at = chart->notes[i].at;
        if (floor(at.beat) != beat && at.time_s - first_s >= SHORTEST_BEAT_S) {
            beats++;
            first_s = at.time_s;
            is_covered = false;
        }
        beat = floor(at.beat);
        if (!is_covered && distance_s(times, sizeof *times, trace->len, at.time_s) <= ON_TIME_S) {
            is_covered = true;
            covered++;
        }
    }
    return beats > 0 ? (double)covered / beats : 1;
}

static double correlation(const Chart *chart, const GArray *trace) {
    size_t count = (size_t)(chart->notes_end_s / WINDOW_S) + 1;
    g_autofree double *notes = g_new0(double, count);
    g_autofree double *bullets = g_new0(double, count);
    for (size_t i = 0; i < chart->note_count; i++)
        notes[(size_t)(chart->notes[i].at.time_s / WINDOW_S)]++;
    for (guint i = 0; i < trace->len; i++) {
        size_t window = (size_t)(volley_at(trace, i)->volley->time_s / WINDOW_S);
        if (window < count)
            bullets[window] += volley_at(trace, i)->bullets;
    }
    double x = 0, y = 0, xx = 0, yy = 0, xy = 0, n = (double)count;
    for (size_t i = 0; i < count; i++) {
        x += notes[i];
        y += bullets[i];
        xx += notes[i] * notes[i];
        yy += bullets[i] * bullets[i];
        xy += notes[i] * bullets[i];
    }
    double spread = (n * xx - x * x) * (n * yy - y * y);
    return spread > 0 ? (n * xy - x * y) / sqrt(spread) : 0;
}

static void audit_volleys(Audit *audit, const Chart *chart, const GArray *trace) {
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < trace->len; i++) {
        const VolleyInfo *volley = volley_at(trace, i)->volley;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(uses, volley->pattern)) + 1;
        g_hash_table_insert(uses, (char *)volley->pattern, GUINT_TO_POINTER(count));
        audit->commonest_share = fmax(audit->commonest_share, (double)count / trace->len);
        audit->bullets += volley_at(trace, i)->bullets;
        audit->ground_volleys += volley_at(trace, i)->is_on_ground;
        audit->low_volleys += volley_at(trace, i)->place.y > AUDIT_LOW_Y;
        audit->offbeat_share +=
            fabs(volley->beat - floor(volley->beat + 0.5)) > ON_TIME_S ? 1.0 / trace->len : 0;
        audit->shortest_warning_s =
            fmin(audit->shortest_warning_s, volley->time_s - volley->warned_s);
        audit->furthest_from_sound_s =
            fmax(audit->furthest_from_sound_s, distance_to_sound_s(chart, volley->time_s));
    }
    audit->patterns = (int)g_hash_table_size(uses);
}

Audit audit_stage(const GeneratedStage *generated, GHashTable *patterns) {
    const StagePlanInfo *info = stage_plan_info(generated->plan);
    const double margin = info->difficulty == DIFFICULTY_HYPER ? 2 : 4;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GArray) trace = stage_trace(generated->plan, diagnostics);
    Audit audit = {
        .is_dodged = audit_has_margin(generated->text, info, generated->dodge.keys, margin),
        .shortest_hold_s = audit_shortest_hold_s(generated->dodge.keys),
        .shortest_warning_s = INFINITY,
        .covered = covered_share(info->chart, trace),
        .fewest_idle_hits = fewest_idle_hits(generated->plan),
        .correlation = correlation(info->chart, trace),

    };
    audit_volleys(&audit, info->chart, trace);
    for (guint i = 0; patterns && i < trace->len; i++)
        g_hash_table_add(patterns, g_strdup(volley_at(trace, i)->volley->pattern));
    return audit;
}
