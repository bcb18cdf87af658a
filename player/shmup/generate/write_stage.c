// Writes a draft as a stage file: the waves and bosses act by act, then the entities and patterns
// that are the song's own.
#include "shmup/generate/writer.h"

#include "shmup/generate.h"

#include <string.h>

static void write_section(Writer *writer, const Act *act, int *counts) {
    const Passage *passage = act->passage;
    int seconds = (int)fmin(passage->from.time_s, G_MAXINT);
    const char *kind = SECTION_KIND_NAMES[passage->kind];
    PUT(writer, "\n  // %d:%02d, measure %zu", seconds / 60, seconds % 60,
        chart_measure_at_beat(writer->draft->chart, passage->from.beat));
    if (act->model && act->squads[POST_FLIGHT])
        PUT(writer, ": the theme of beat %.13g returns", act_span(act->model).from);
    PUT(writer, "\n  Section \"%c%s %d\" { kind = %s", g_ascii_toupper(*kind), kind + 1,
        ++counts[passage->kind], kind);
    writer_key(writer, "from", passage->from.beat);
    writer_key(writer, "to", passage->to.beat);
    PUT(writer, " }\n");
}

static void write_values(Writer *writer) {
    const double slowest = 80, per_level = 3, on_easy = 72, slow_share = 0.8;
    const StageDraft *draft = writer->draft;
    PUT(writer,
        "// Generated from the chart, and proved dodgeable on %s with seed %" G_GUINT64_FORMAT ".\n"
        "// After a change, `beatfall stage solve` proves it again.\n\n",
        DIFFICULTY_NAMES[draft->options.difficulty], draft->options.seed);
    for (Tint tint = 0; tint < TINT_COUNT; tint++)
        PUT(writer, "$%s = %s  ", TINT_NAMES[tint], draft->cast.hues[tint]->value);
    double percent = draft->options.difficulty == DIFFICULTY_EASY
                         ? on_easy
                         : floor(slowest + per_level * draft->level);
    PUT(writer, "$speed = %.3g  $slow = $speed * %.3g\n\n", percent / 100, slow_share);
}

static void write_header(Writer *writer) {
    enum { TERRAINS = 1000000 };
    const StageDraft *draft = writer->draft;
    const Chart *chart = draft->chart;
    PUT(writer, "Stage " GENERATED_STAGE_NAME " {\n  title = \"");
    writer_words(writer, *chart->header.title ? chart->header.title : "Untitled");
    PUT(writer, "\"\n");
    const char *name = draft->options.chart_name;
    if (name && g_utf8_validate(name, -1, NULL) && !strpbrk(name, "\"\\\r\n"))
        PUT(writer, "  chart = \"%s\"\n", name);
    PUT(writer, "  chartSha256 = \"%s\"\n", chart->sha256);
    PUT(writer, "  brightness = 0.65  terrain = %u",
        cast_choose(&draft->cast, "terrain", 0, TERRAINS));
    writer_key(writer, "tilesPerBeat", writer->tiles_per_beat);
    PUT(writer, "\n");
}

// The lane follows the tempo, but stays slower than the bullets of those who stand on it.
static double tiles_per_beat(const Chart *chart) {
    enum { SLOW_BPM = 130, FAST_BPM = 190 };
    return 0.625 + 0.125 * (chart->main_bpm < FAST_BPM) + 0.25 * (chart->main_bpm < SLOW_BPM);
}

static bool brings_a_boss(const Act *act) {
    return act->kind != ACT_WAVES && act[-1].kind != act->kind;
}

char *stage_draft_write(StageDraft *draft, GPtrArray *guns) {
    Writer writer = {.draft = draft,
                     .text = g_string_new(NULL),
                     .guns = guns,
                     .tiles_per_beat = tiles_per_beat(draft->chart)};
    g_ptr_array_set_size(guns, 0);
    g_ptr_array_set_size(guns, 2); // lines count from 1
    write_values(&writer);
    write_header(&writer);
    int counts[SECTION_KIND_COUNT] = {0};
    for (Act *act = draft->acts; act < draft->acts + draft->act_count; act++) {
        write_section(&writer, act, counts);
        write_scenery(&writer, act);
        if (brings_a_boss(act))
            write_boss(&writer, act);
        write_waves(&writer, act);
    }
    PUT(&writer, "}\n");
    write_wave_entities(&writer);
    for (Act *act = draft->acts; act < draft->acts + draft->act_count; act++)
        if (brings_a_boss(act))
            write_boss_entity(&writer, act);
    write_signatures(&writer);
    return g_string_free(writer.text, FALSE);
}
