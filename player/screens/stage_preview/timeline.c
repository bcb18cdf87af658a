#include "screens/stage_preview/timeline.h"

#include <glib/gi18n.h>

#define TEXT_RGB 0xeef0f6
#define LABEL_RGB 0x9aa1b4
#define LOOP_RGB 0x4dd8e6
#define HIT_RGB 0xff5a66

enum { LABEL_SIZE = 11, RULER_HEIGHT = 16, WAVE_ROWS = 4, VOLLEY_HEIGHT = 16, NOTE_HEIGHT = 8 };

// A span of the song, laid across a rectangle.
typedef struct {
    DrawList *list;
    DrawRect rect;
    TimeSpan span;
    const Chart *chart;
} Strip;

static DrawColor shade(uint32_t rgb, uint8_t alpha) {
    return draw_color(rgb << 8 | alpha);
}

// Times far outside are held near the edges, where floats are still exact.
static float x_of(const Strip *strip, double time_s) {
    double share = (time_s - strip->span.from_s) / (strip->span.to_s - strip->span.from_s);
    return strip->rect.x + strip->rect.w * (float)CLAMP(share, -1, 2);
}

static double time_of(const Strip *strip, double beat) {
    return tempo_map_at_beat(&strip->chart->tempo, beat).time_s;
}

// What is in view of a span; `w` is 0 if nothing is.
static DrawRect rect_of(const Strip *strip, TimeSpan span, float top, float height) {
    float left = x_of(strip, span.from_s);
    DrawRect whole = {left, strip->rect.y + top, fmaxf(x_of(strip, span.to_s) - left, 2), height};
    return draw_rect_intersection(whole, strip->rect);
}

static void fill(const Strip *strip, DrawRect rect, float radius, DrawColor color) {
    if (rect.w > 0)
        draw_list_add_box(strip->list, (DrawBox){.rect = rect,
                                                 .radius = fminf(radius, fminf(rect.w, rect.h) / 2),
                                                 .color = color});
}

static void mark(const Strip *strip, float x, float top, float width, float height,
                 DrawColor color) {
    fill(strip, (DrawRect){x - width / 2, strip->rect.y + top, width, height}, 0, color);
}

// A name that would not fit is cut short.
static void label(const Strip *strip, DrawRect box, const char *text, DrawColor color) {
    const float inset = 5;
    const float narrowest = 22;
    if (box.w < narrowest)
        return;
    box.w -= inset / 2;
    DrawClip outer = draw_list_narrow_clip(strip->list, box);
    draw_list_add_text(strip->list,
                       (DrawText){.at = {box.x + inset, box.y + (box.h - LABEL_SIZE) / 2},
                                  .style = {.size = LABEL_SIZE, .weight = 600},
                                  .color = color},
                       text);
    draw_list_restore_clip(strip->list, outer);
}

static void draw_marks(const Timeline *timeline, const Strip *strip) {
    const float height = strip->rect.h;
    if (timeline->loop.to_s > timeline->loop.from_s) {
        fill(strip, rect_of(strip, timeline->loop, 0, height), 0, shade(LOOP_RGB, 26));
        fill(strip, rect_of(strip, timeline->loop, 0, 2), 0, shade(LOOP_RGB, 255));
        mark(strip, x_of(strip, timeline->loop.from_s), 0, 1.5f, height, shade(LOOP_RGB, 200));
        mark(strip, x_of(strip, timeline->loop.to_s), 0, 1.5f, height, shade(LOOP_RGB, 200));
    }
    if (!isnan(timeline->stuck_s))
        mark(strip, x_of(strip, timeline->stuck_s), 0, 3, height, shade(HIT_RGB, 255));
    mark(strip, x_of(strip, timeline->time_s), 0, 4, height, shade(0x0b0d14, 160));
    mark(strip, x_of(strip, timeline->time_s), 0, 2, height, shade(TEXT_RGB, 255));
}

// ---- The whole song ----

static const struct {
    const char *title;
    uint32_t rgb;
} SECTION_LOOKS[SECTION_KIND_COUNT] = {
    [SECTION_INTRO] = {N_("Intro"), 0x8d97b8},   [SECTION_VERSE] = {N_("Verse"), 0x4da3ff},
    [SECTION_BUILD] = {N_("Build"), 0xffc44d},   [SECTION_CHORUS] = {N_("Chorus"), 0xff66c9},
    [SECTION_BRIDGE] = {N_("Bridge"), 0x5fe08a}, [SECTION_BREAK] = {N_("Break"), 0x8f7bff},
    [SECTION_CLIMAX] = {N_("Climax"), 0xff5a66}, [SECTION_OUTRO] = {N_("Outro"), 0x8d97b8},
};

const char *section_title(const StageSection *section) {
    return *section->name ? section->name : _(SECTION_LOOKS[section->kind].title);
}

static void draw_sections(const Timeline *timeline, const Strip *strip) {
    const StageInfo *info = stage_info(timeline->stage->stage);
    for (size_t i = 0; i < MIN(info->section_count, LIMIT_BLOCK_LIST); i++) {
        const StageSection *section = &info->sections[i];
        TimeSpan span = {time_of(strip, section->from), time_of(strip, section->to)};
        DrawRect box = rect_of(strip, span, 0, RULER_HEIGHT);
        box.w = fmaxf(box.w - 1, 0);
        fill(strip, box, 3, shade(SECTION_LOOKS[section->kind].rgb, 84));
        label(strip, box, section_title(section), shade(TEXT_RGB, 255));
    }
}

static void draw_bullet_counts(const Flight *flight, const Strip *strip) {
    const float pitch = 3;
    const float room = strip->rect.h - RULER_HEIGHT - 2;
    const int columns = (int)(strip->rect.w / pitch);
    for (int column = 0; column < columns; column++) {
        const int64_t length_us = flight->end_us - flight->start_us;
        guint first = flight_sample_at(flight, flight->start_us + length_us * column / columns);
        guint last =
            flight_sample_at(flight, flight->start_us + length_us * (column + 1) / columns);
        size_t most = 0;
        bool is_hit = false;
        for (guint i = first; i <= last; i++) {
            const FlightSample *sample = &g_array_index(flight->samples, FlightSample, i);
            most = MAX(most, sample->bullet_count);
            is_hit |= sample->is_hit;
        }
        float height = is_hit ? room : room * (float)most / (float)MAX(flight->most_bullets, 1);
        if (height > 0)
            mark(strip, strip->rect.x + strip->rect.w * ((float)column + 0.5f) / (float)columns,
                 strip->rect.h - height, pitch - 1, height,
                 is_hit ? shade(HIT_RGB, 255) : shade(LABEL_RGB, 150));
    }
}

TimeSpan timeline_whole(const Timeline *timeline) {
    return (TimeSpan){us_to_seconds(timeline->flight->start_us),
                      us_to_seconds(timeline->flight->end_us)};
}

static Strip strip_of(const Timeline *timeline, DrawList *list, DrawRect rect, TimeSpan span) {
    return (Strip){list, rect, span, stage_plan_info(timeline->stage->plan)->chart};
}

void timeline_draw_whole(const Timeline *timeline, DrawList *list, DrawRect rect) {
    const Strip strip = strip_of(timeline, list, rect, timeline_whole(timeline));
    fill(&strip, rect_of(&strip, timeline->close_up, 0, rect.h), 3, shade(TEXT_RGB, 22));
    draw_sections(timeline, &strip);
    draw_bullet_counts(timeline->flight, &strip);
    draw_marks(timeline, &strip);
}

// ---- The close-up ----

// Beats are numbered as stages count them, as thinly as the room demands.
static void draw_ruler(const Strip *strip) {
    const double narrowest_line = 10;
    const int lines_per_number = 4;
    const TempoMap *tempo = &strip->chart->tempo;
    double first = fmax(tempo_map_at_time(tempo, strip->span.from_s).beat, 0);
    double last = tempo_map_at_time(tempo, strip->span.to_s).beat;
    double gap = exp2(ceil(log2(fmax(narrowest_line * (last - first) / strip->rect.w, 1))));
    first = gap * lines_per_number * floor(first / gap / lines_per_number);
    const int count = (int)fmin((last - first) / gap, strip->rect.w);
    float free_x = -INFINITY;
    for (int i = 0; i <= count; i++) {
        const double beat = first + i * gap;
        const float x = x_of(strip, time_of(strip, beat));
        const bool is_numbered = i % lines_per_number == 0 && x >= free_x;
        const float top = is_numbered ? 0 : RULER_HEIGHT;
        mark(strip, x, top, 1, strip->rect.h - top, shade(TEXT_RGB, is_numbered ? 48 : 16));
        if (!is_numbered)
            continue;
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(number, sizeof number, "%.0f", beat);
        const float width = 12 + 7 * (float)strlen(number);
        if (x >= strip->rect.x && x + width <= strip->rect.x + strip->rect.w)
            label(strip, (DrawRect){x, strip->rect.y, width + 8, RULER_HEIGHT}, number,
                  shade(LABEL_RGB, 255));
        free_x = x + width;
    }
}

// Each takes the first row that is free, or else the one that is free the soonest. Going from the
// song's start keeps a wave in its row as the close-up moves.
static void draw_waves(const GArray *waves, const Strip *strip) {
    const float pitch = (strip->rect.h - RULER_HEIGHT - VOLLEY_HEIGHT - NOTE_HEIGHT) / WAVE_ROWS;
    double free_s[WAVE_ROWS] = {0};
    for (guint i = 0; i < waves->len; i++) {
        const OutlineWave *wave = &g_array_index(waves, OutlineWave, i);
        if (wave->from_s > strip->span.to_s)
            return;
        int row = 0;
        for (int other = 1; other < WAVE_ROWS && free_s[row] > wave->from_s; other++)
            if (free_s[other] < free_s[row])
                row = other;
        const double from_s = fmax(wave->from_s, free_s[row]);
        if (wave->to_s < from_s)
            continue;
        free_s[row] = wave->to_s;
        DrawRect box = rect_of(strip, (TimeSpan){from_s, wave->to_s},
                               RULER_HEIGHT + pitch * (float)row, pitch - 2);
        box.w = fmaxf(box.w - 1, 0);
        fill(strip, box, 3, shade(stage_color_rgb(wave->color), wave->is_boss ? 130 : 72));
        label(strip, box, wave->name, shade(TEXT_RGB, 255));
    }
}

// Those on one beat share its mark.
static void draw_volleys(const GArray *volleys, const Strip *strip) {
    const float width = 3;
    const guint most_colors = 3;
    const float top = strip->rect.h - NOTE_HEIGHT - VOLLEY_HEIGHT;
    const OutlineVolley *all = (const OutlineVolley *)(void *)volleys->data;
    for (guint first = 0, end = 0; first < volleys->len; first = end) {
        end = first + 1;
        if (all[first].time_s < strip->span.from_s)
            continue;
        if (all[first].time_s > strip->span.to_s)
            return;
        const float x = x_of(strip, all[first].time_s);
        while (end < volleys->len && x_of(strip, all[end].time_s) < x + width)
            end++;
        const guint count = MIN(end - first, most_colors);
        const float height = (VOLLEY_HEIGHT - 1) / (float)count;
        for (guint i = 0; i < count; i++)
            mark(strip, x, top + height * (float)i, width, height - 1,
                 shade(stage_color_rgb(all[first + i].color), 255));
    }
}

static void draw_notes(const StagePlanInfo *plan, const Strip *strip) {
    const float size = 5;
    for (size_t i = 0; i < plan->note_count && plan->notes[i].at.time_s <= strip->span.to_s; i++)
        if (plan->notes[i].at.time_s >= strip->span.from_s)
            fill(strip,
                 (DrawRect){x_of(strip, plan->notes[i].at.time_s) - size / 2,
                            strip->rect.y + strip->rect.h - size - 1, size, size},
                 size, shade(TEXT_RGB, 200));
}

void timeline_draw_close_up(const Timeline *timeline, DrawList *list, DrawRect rect) {
    const Strip strip = strip_of(timeline, list, rect, timeline->close_up);
    draw_ruler(&strip);
    draw_waves(timeline->stage->waves, &strip);
    draw_volleys(timeline->stage->volleys, &strip);
    draw_notes(stage_plan_info(timeline->stage->plan), &strip);
    draw_marks(timeline, &strip);
}
